// Getting the backbone of mirror_match on first use.

#pragma once

#include <string>

namespace symbench {

// The detector to run when the user named `chosen`, which may be empty for the default. If that
// would be mirror_match, it first tries to download the backbone, and says so on standard error.
// A failure takes Hugging Face's client half a minute, so it is not tried again for a day.
std::string ReadyDetector(const std::string& chosen);

}  // namespace symbench
