// From an image's features, through the head's logits in every window, to axes and a map. All is at
// the working size.

#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/prediction.h"
#include "detectors/mirror_match/confidence.h"
#include "detectors/mirror_match/engine.h"

namespace symbench::detectors::mirror_match {

// `backbone` may be null.
absl::StatusOr<Features> ComputeFeatures(const cv::Mat& pixels, const Backbone* backbone);

struct Decoding {
  cv::Size size{};
  std::vector<Logits> all_logits{};  // One for each angle, with oblique ones penalised.
  std::vector<Ridge> ridges{};       // The strongest, registered.
};

absl::StatusOr<Decoding> Decode(const Features& features, const Head& head, const Recipe& recipe);

// The axes that are confident enough, best first, and their map.
Prediction Predict(const Decoding& decoding, const Confidence& confidence, const Recipe& recipe);

}  // namespace symbench::detectors::mirror_match
