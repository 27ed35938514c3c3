#include "platform/plugin.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>
#include <cerrno>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

// Defined by //:plugin, which is built from the packages above this one.
namespace symbench {
[[gnu::weak]] std::string_view PluginFile(std::string_view name);
}  // namespace symbench

namespace symbench::platform {
namespace {

absl::StatusOr<void*> OpenPlugin() {
  if (PluginFile == nullptr) {
    return absl::FailedPreconditionError(
        "this program runs no network: it does not depend on //:plugin");
  }
  const std::string_view bytes = PluginFile("libsymbench_plugin.so");
  // It stays open: the loader would take another library under the same number for this one.
  const int file = memfd_create("symbench_plugin", MFD_CLOEXEC);
  if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes)) {
    return absl::ErrnoToStatus(errno, "cannot unpack the LibTorch plugin");
  }
  void* const library = dlopen(absl::StrCat("/proc/self/fd/", file).c_str(), RTLD_LAZY);
  if (library != nullptr) return library;
  return absl::InternalError(absl::StrCat("cannot load the LibTorch plugin: ", dlerror()));
}

}  // namespace

absl::StatusOr<void*> FindInPlugin(const char* function) {
  static const auto& library = *new absl::StatusOr<void*>(OpenPlugin());
  RETURN_IF_ERROR(library.status());
  if (void* const address = dlsym(*library, function)) return address;
  return absl::InternalError(absl::StrCat("the LibTorch plugin lacks ", function));
}

}  // namespace symbench::platform
