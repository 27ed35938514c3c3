// A file of mirror_match's weights: the head's tensors, and metadata that says how to use them.

#pragma once

#include "absl/status/statusor.h"
#include "detectors/mirror_match/confidence.h"
#include "detectors/mirror_match/design.h"
#include "detectors/neural/weights.h"

namespace symbench::mirror_match {

struct Trained {
  Design design{};
  Confidence confidence{};
  Lineage lineage{};
};

Settings MetadataOf(const Trained& trained);

// With `changes` on top of the recorded design. Errors begin with the name of the weights.
absl::StatusOr<Trained> TrainedOf(const Weights& weights, const Settings& changes = {});

}  // namespace symbench::mirror_match
