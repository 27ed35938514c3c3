#include "platform/environment.h"

#include <dlfcn.h>

#include <cstdlib>
#include "absl/log/absl_check.h"
#include "absl/status/status.h"

namespace symbench::platform {

std::filesystem::path EnvironmentFile(std::string_view relative) {
  // Abseil lies in <environment>/lib.
  Dl_info library{};
  ABSL_CHECK(dladdr(reinterpret_cast<void*>(&absl::StatusCodeToString), &library) != 0);
  const std::filesystem::path folder = std::filesystem::path(library.dli_fname).parent_path();
  return std::filesystem::canonical(folder).parent_path() / relative;
}

std::string Variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace symbench::platform
