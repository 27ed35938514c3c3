// Shared libraries that are built into the program as files and opened on first use, so that only
// the commands which need a heavy dependency pay for loading it.

#pragma once

#include <string_view>

#include "absl/status/statusor.h"

namespace symbench {

// The address of `symbol` in the library whose file has these bytes. Each call loads another copy
// that is never unloaded, so keep the answer.
absl::StatusOr<void*> OpenEmbeddedLibrary(std::string_view bytes, const char* symbol);

}  // namespace symbench
