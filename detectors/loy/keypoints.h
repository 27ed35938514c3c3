// SIFT keypoints (D. Lowe, IJCV 60(2), 2004) and their mirrored descriptors.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.h"
#include "opencv2/core/mat.hpp"

namespace symbench::loy {

// 4 rows across the keypoint's orientation x 4 columns along it x 8 gradient directions, scaled
// to a length of 512.
inline constexpr int kDescriptorSize = 128;
using Descriptor = std::array<uint8_t, kDescriptorSize>;

struct Keypoint {
  Point position{};
  double scale_px = 1;
  double orientation_rad = 0;  // Over the full circle.
  Descriptor descriptor{};
};

// The keypoints of an 8-bit grey or BGR picture, whose grey is the plain mean of its channels. If
// there are more than `max_count`, those of the highest contrast.
std::vector<Keypoint> FindKeypoints(const cv::Mat& picture, int max_count);

// The descriptor of the same patch mirrored about the keypoint's orientation.
Descriptor Mirrored(const Descriptor& descriptor);

}  // namespace symbench::loy
