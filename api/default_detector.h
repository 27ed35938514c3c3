// Getting the backbone of mirror_match on first use.

#pragma once

#include <string>

#include "api/options.h"

namespace symbench::api {

// The detector to run when the user named `chosen`, which may be empty for the default. If that
// would be mirror_match, it first tries to download the backbone, and says so.
// A failure takes Hugging Face's client half a minute, so it is not tried again for an hour.
std::string ReadyDetector(const std::string& chosen, const Options& options);

}  // namespace symbench::api
