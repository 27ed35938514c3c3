// How far two bodies are from being each other's mirror image about a vertical axis.

#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "core/geometry.h"

namespace symbench::human_studies::semantic {

// COCO's keypoints, in its order: after the nose, each left joint and then its right one.
inline constexpr std::array<std::string_view, 17> kJoints = {
    "nose",           "left_eye",   "right_eye",   "left_ear",   "right_ear",   "left_shoulder",
    "right_shoulder", "left_elbow", "right_elbow", "left_wrist", "right_wrist", "left_hip",
    "right_hip",      "left_knee",  "right_knee",  "left_ankle", "right_ankle"};

// The joints that were seen.
using Pose = std::array<std::optional<Point>, kJoints.size()>;

struct Body {
  cv::Rect2d box{};
  Pose pose{};
};

// Yaw grows as the nose rotates to the image's right, and pitch as it rises.
struct Facing {
  double yaw_deg = 0;
  double pitch_deg = 0;
  double roll_deg = 0;
};

// From the nose and the ears, taking the nose to lie 0.8 of the head's width before them. With one
// ear the head is taken to be in profile, and without the nose or any ear there is no answer.
std::optional<Facing> FacingOf(const Pose& pose);

struct PartDivergence {
  std::string_view part{};  // "upper_body", "legs" or "facing_direction".
  double value = 0;
};

// Each joint is paired with the other body's opposite joint, both measured from the centre of their
// box in units of its height; a part has the mean distance after mirroring. The facing direction
// has the mean difference of the three angles, in degrees. Parts with nothing to compare are left
// out. A lone person is compared with themself.
std::vector<PartDivergence> ComparePoses(const Body& first, const Body& second);

}  // namespace symbench::human_studies::semantic
