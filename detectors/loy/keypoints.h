// SIFT keypoints (D. Lowe, "Distinctive Image Features from Scale-Invariant Keypoints", IJCV 60(2),
// 2004). They are nearly all of the detector's cost, which is why we compute them ourselves;
// keypoints_test.cc checks them against OpenCV's.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "detectors/loy/descriptor.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::loy {

struct Keypoint {
  Point position{};
  double scale_px = 1;
  double orientation_rad = 0;  // Over the full circle.
  Descriptor descriptor{};
};

// The keypoints of an 8-bit grey or BGR image, whose grey is the plain mean of its channels.
// Highest contrast first, and at most `max_count`.
std::vector<Keypoint> FindKeypoints(const cv::Mat& image, int max_count);

}  // namespace symbench::detectors::loy
