// From a picture's Look, through the head's answers in every window, to axes and a map. All is at
// the working size.

#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/prediction.h"
#include "detectors/mirror_match/confidence.h"
#include "detectors/mirror_match/engine.h"

namespace symbench::mirror_match {

// `backbone` may be null.
absl::StatusOr<Look> LookAt(const cv::Mat& pixels, const Backbone* backbone);

struct Reading {
  cv::Size size{};
  std::vector<Answer> answers{};  // One for each angle, with oblique ones handicapped.
  std::vector<Ridge> ridges{};    // The strongest, registered.
};

absl::StatusOr<Reading> Read(const Look& look, const Head& head, const Design& design);

// The axes that are confident enough, best first, and their map.
Prediction Predict(const Reading& reading, const Confidence& confidence, const Design& design);

}  // namespace symbench::mirror_match
