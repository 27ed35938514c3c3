// A folder of predictions, made by any program, standing as a detector.

#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "runner/method.h"

namespace symbench::runner {

// The folder holds any of: a map for each image, axes.csv, centres.csv, and a map for each image
// under centres/. In a table, an image with no rows has no detections.
//
// So that a mean never hides a gap, it is refused if some images have a map and others none, or if
// a map or a row belongs to no image. Predictions for the absent part of a set are passed over. An
// image that sources.csv marks as trained on is declined, and one that `detect` has not finished is
// refused.
absl::StatusOr<Method> OpenPredictionsFolder(const std::filesystem::path& folder,
                                             const datasets::DatasetInfo& dataset);

// The same for whichever images it will be asked about. In a folder of maps, one without a map
// fails.
absl::StatusOr<Method> OpenPredictionsFolder(const std::filesystem::path& folder);

}  // namespace symbench::runner
