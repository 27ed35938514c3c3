// Training examples: a labelled image through two random windows, with their targets.

#pragma once

#include "core/random.h"
#include "core/truth.h"
#include "detectors/mirror_match/logits.h"

namespace symbench::detectors::mirror_match {

enum class Origin { kAsLabelled, kRotated, kCropped, kGenerated };
inline constexpr int kOrigins = 4;

// An image made ready once, and kept small: thousands stay in memory.
struct TrainingSample {
  Origin origin = Origin::kAsLabelled;
  cv::Mat cues{};    // As signed bytes.
  cv::Mat tokens{};  // As float16.
  Truth truth{};     // At the working size.
};

// `truth` is at the image's own size.
TrainingSample MakeTrainingSample(Origin origin, const Features& features, const Truth& truth);

// With the colours multiplied by these signs; see Recolouring.
Features FeaturesOf(const TrainingSample& sample, const std::array<float, 3>& signs = {1, 1, 1});

// The channels of TargetChannel for the window's cells. An axis counts in full within half of the
// recipe's step between angles, and not at all beyond a whole step. Only generated scenes label
// centres, since people were not asked for them.
cv::Mat TargetsOf(const TrainingSample& sample, const Window& window, const Recipe& recipe);

Example DrawExample(const TrainingSample& sample, const Recipe& recipe, Random& random);

}  // namespace symbench::detectors::mirror_match
