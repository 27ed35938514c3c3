// Every built-in detector, by name.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/detector.h"

namespace symbench::detectors {

// What is used unless the user names a detector: mirror_match if its backbone is here, and else
// mirror_match_fast.
std::string_view DefaultDetector();

// In the order in which tables list them.
const std::vector<DetectorEntry>& AllDetectors();

// An unknown name is an error that gives the nearest ones.
absl::StatusOr<const DetectorEntry*> FindDetector(std::string_view name);

// A hash of the source code that a built-in detector is made from; empty for any other.
std::string DetectorVersion(const DetectorInfo& info);

}  // namespace symbench::detectors
