// Loading mirror_match's backbone from Hugging Face's cache.

#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "detectors/mirror_match/engine.h"

namespace symbench::detectors::mirror_match {

// The recipe's backbone, which every caller shares; null if it has none. Unavailable, with the
// command that gets it, if it is not in Hugging Face's cache.
absl::StatusOr<const Backbone*> LoadBackbone(const Recipe& recipe, Device device);

}  // namespace symbench::detectors::mirror_match
