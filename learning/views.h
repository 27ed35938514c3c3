// Further views of a labelled image, made once before training.

#pragma once

#include "absl/status/statusor.h"
#include "core/random.h"
#include "datasets/dataset.h"

namespace symbench::learning {

// Seeds the views and the scenes that are made for training. No experiment scores any of its own.
inline constexpr uint64_t kTrainingDataSeed = 600'613;

// Rotated by 10 to 80 degrees either way, and mirrored half of the time.
absl::StatusOr<datasets::Sample> RotatedView(const datasets::Sample& sample, Random& random);

// Mirrored, and cropped to between 60 and 95 % of each side.
absl::StatusOr<datasets::Sample> CroppedView(const datasets::Sample& sample, Random& random);

// An image as a rotated disc, like those of the experiment turned_photos, to validate on.
absl::StatusOr<datasets::Sample> ValidationDisc(const datasets::DatasetPtr& dataset, int index);

}  // namespace symbench::learning
