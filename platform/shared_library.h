// Libraries of the environment that are slow to load, and so are loaded only when first needed.

#pragma once

#include "absl/status/statusor.h"

namespace symbench::platform {

// Loads a library such as "libvips.so.42" for the rest of the process, and gives its handle for
// dlsym.
absl::StatusOr<void*> LoadSharedLibrary(const char* name);

}  // namespace symbench::platform
