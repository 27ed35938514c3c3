// Checks on what a caller hands in from memory, which no reader of files has seen.

#pragma once

#include "absl/status/status.h"
#include "core/prediction.h"

namespace symbench::api {

// Fails unless the image has 8 bits, one channel or three, and 1 to kMaxPixels pixels.
absl::Status CheckPixels(const cv::Mat& pixels);

// Fails unless maps have this size and lie in [0, 1], coordinates are within the readers' limit,
// and scores are finite.
absl::Status CheckPrediction(const Prediction& prediction, cv::Size size);

}  // namespace symbench::api
