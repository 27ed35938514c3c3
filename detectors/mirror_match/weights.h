// A file of mirror_match's weights: the head's tensors, and metadata that says how to use them.

#pragma once

#include "absl/status/statusor.h"
#include "detectors/mirror_match/confidence.h"
#include "detectors/mirror_match/recipe.h"
#include "learning/weights.h"

namespace symbench::detectors::mirror_match {

struct ModelRecord {
  Recipe recipe{};
  Confidence confidence{};
  learning::Lineage lineage{};
};

// To go beside LineageMetadata.
Settings MetadataOf(const Recipe& recipe, const Confidence& confidence);

// With `changes` on top of the recorded recipe. Errors begin with the name of the weights.
absl::StatusOr<ModelRecord> RecordOf(const learning::Weights& weights,
                                     const Settings& changes = {});

}  // namespace symbench::detectors::mirror_match
