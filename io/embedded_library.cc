#include "io/embedded_library.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <iterator>

#include "absl/strings/str_cat.h"

namespace symbench {

absl::StatusOr<void*> OpenEmbeddedLibrary(std::string_view bytes, const char* symbol) {
  // It stays open: the loader would take another library under the same number for this one.
  const int file = memfd_create(symbol, MFD_CLOEXEC);
  if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes)) {
    return absl::ErrnoToStatus(errno, absl::StrCat("cannot unpack the code of ", symbol));
  }
  void* library = dlopen(absl::StrCat("/proc/self/fd/", file).c_str(), RTLD_LAZY);
  void* address = library == nullptr ? nullptr : dlsym(library, symbol);
  if (address == nullptr) {
    return absl::InternalError(absl::StrCat("cannot load ", symbol, ": ", dlerror()));
  }
  return address;
}

}  // namespace symbench
