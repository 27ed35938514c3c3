// Training examples: a labelled picture through two random windows, with their targets.

#pragma once

#include "core/random.h"
#include "core/truth.h"
#include "detectors/mirror_match/answer.h"

namespace symbench::mirror_match {

enum class Origin { kAsLabelled, kTurned, kCropped, kGenerated };
inline constexpr int kOrigins = 4;

// A picture made ready once, and kept small: thousands stay in memory.
struct Lesson {
  Origin origin = Origin::kAsLabelled;
  cv::Mat cues{};    // As signed bytes.
  cv::Mat tokens{};  // As float16.
  Truth truth{};     // At the working size.
};

// `truth` is at the picture's own size.
Lesson MakeLesson(Origin origin, const Look& look, const Truth& truth);

// With the colours multiplied by these signs; see Recolouring.
Look LookOf(const Lesson& lesson, const std::array<float, 3>& signs = {1, 1, 1});

// The channels of TargetChannel for the window's cells. An axis counts in full within half of the
// design's step between angles, and not at all beyond a whole step. Only generated scenes teach
// centres, since people were not asked for them.
cv::Mat TargetsOf(const Lesson& lesson, const Window& window, const Design& design);

Example DrawExample(const Lesson& lesson, const Design& design, Random& random);

}  // namespace symbench::mirror_match
