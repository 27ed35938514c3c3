// Opens the shared library behind engine.h, and the backbone with it.

#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "detectors/mirror_match/engine.h"

namespace symbench::mirror_match {

// The first call loads LibTorch. May be called from several threads at once.
absl::StatusOr<const Engine*> LoadEngine();

// The design's backbone, which every caller shares; null if it has none. Unavailable, with the
// command that gets it, if it is not in Hugging Face's cache.
absl::StatusOr<const Backbone*> LoadBackbone(const Design& design);

}  // namespace symbench::mirror_match
