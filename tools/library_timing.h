// The time of parts of the library, without starting a program or reading and writing files.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace symbench::tools {

// One detector, as `compare` names it, on these files and folders. The first image is detected once
// beforehand, so that loading weights is timed apart.
absl::Status TimeDetector(const std::string& detector,
                          const std::vector<std::filesystem::path>& inputs, int jobs);

// One image through each network at its published size, with random weights.
absl::Status TimeNetworks();

// `gestalt` on the paper's 90 scenes, and its search against the number of primitives.
absl::Status TimeGestalt();

// The generator of digit scenes, with the material in the data folder and without any.
absl::Status TimeDigits();

}  // namespace symbench::tools
