#include "detectors/neural/load_engine.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "detectors/neural/engine_file.h"

namespace symbench {
namespace {

// The library is opened from memory, so that the program stays a single file.
absl::StatusOr<const Engine*> Open() {
  const std::string_view bytes = EngineFile("libengine.so");
  const int file = memfd_create("symbench_engine", MFD_CLOEXEC);
  if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes)) {
    return absl::ErrnoToStatus(errno, "cannot unpack the code of the neural networks");
  }
  void* library = dlopen(absl::StrCat("/proc/self/fd/", file).c_str(), RTLD_LAZY);
  void* entry = library == nullptr ? nullptr : dlsym(library, "SymbenchEngine");
  if (entry == nullptr)
    return absl::InternalError(absl::StrCat("cannot load LibTorch: ", dlerror()));
  return reinterpret_cast<decltype(&SymbenchEngine)>(entry)();
}

}  // namespace

absl::StatusOr<const Engine*> LoadEngine() {
  static const auto& engine = *new absl::StatusOr<const Engine*>(Open());
  return engine;
}

}  // namespace symbench
