#include "platform/shared_library.h"

#include <dlfcn.h>
#include "absl/strings/str_cat.h"
#include "platform/environment.h"

namespace symbench::platform {

absl::StatusOr<void*> LoadSharedLibrary(const char* name) {
  if (void* const library = dlopen((EnvironmentFile("lib") / name).c_str(), RTLD_LAZY))
    return library;
  return absl::InternalError(absl::StrCat("cannot load ", name, ": ", dlerror()));
}

}  // namespace symbench::platform
