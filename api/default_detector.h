// Getting a detector's backbone on first use.

#pragma once

#include <string>

#include <string_view>
#include "api/options.h"

namespace symbench::api {

// Tries to download the backbone of a built-in detector, given as `compare` takes it, and says so.
// A detector whose backbone cannot be had says what is missing when it is opened.
// A failure takes Hugging Face's client half a minute, so nothing is tried again for an hour.
void FetchBackbone(std::string_view detector, const Options& options);

// The detector to run when the user named `chosen`, which may be empty for the default. It first
// tries to download the backbone.
std::string ReadyDetector(const std::string& chosen, const Options& options);

}  // namespace symbench::api
