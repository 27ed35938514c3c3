// Whether two axes that cross mark a centre of rotation: the paper's rule, and the twelve features
// by which its forest decides. Everything is in pixels of the working copy, whose size is `size`.

#pragma once

#include <array>
#include <optional>

#include "core/geometry.h"
#include "detectors/recursive_wavelet/options.h"

namespace symbench::detectors::recursive_wavelet {

// dy/dx, or the image's height for an axis that is exactly vertical.
double Slope(const Segment& segment, cv::Size size);

// The circle about the crossing that reaches the nearest of the four ends, with the mean of the
// two scores. Nothing if the segments do not meet.
std::optional<Centre> CircleOf(const Axis& first, const Axis& second);

// The segments meet, the lower score is at least 0.75 of the higher, the four arms differ by at
// most a fifth of the image's shorter side, and the axes are perpendicular: |m2 + 1/m1| < 1 for
// their slopes if faithful, and else within 15 degrees.
bool PassesRule(const Axis& first, const Axis& second, cv::Size size, Mode mode);

inline constexpr int kPairFeatures = 12;
using PairFeatures = std::array<float, kPairFeatures>;

// With scores s, slopes m, lengths l, and distances d from the crossing to the four ends:
//
//   |s1 - s2|;  m1;  m2;  |m1 - m2|;  n = -1/m1;  |n - m2|;  |l1 - l2|;  1 if they meet;
//   |e - mean e| for each end, where e = |l1 - 2 d| / (W H), or 0 if they do not meet.
//
// If m1 is 0 the slopes swap roles in the fifth and sixth, and if both are 0 those are -1.
PairFeatures FeaturesOf(const Axis& first, const Axis& second, cv::Size size);

}  // namespace symbench::detectors::recursive_wavelet
