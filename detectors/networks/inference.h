// From an image, through a network, to its map.

#pragma once

#include "absl/status/statusor.h"
#include "detectors/networks/engine.h"
#include "learning/recipe.h"

namespace symbench::detectors::networks {

// The network's map in [0, 1], at the size of the grey or BGR image.
absl::StatusOr<cv::Mat1f> PredictMap(const Model& model, const learning::Recipe& recipe,
                                     const cv::Mat& pixels);

}  // namespace symbench::detectors::networks
