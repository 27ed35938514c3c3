// Mirror axes and rotation centres from matched SIFT keypoints. It is precise wherever there is
// texture, and finds little on smooth shapes.
//
// G. Loy and J.-O. Eklundh, "Detecting Symmetry and Symmetric Constellations of Features", ECCV
// 2006. We follow Loy's program where it differs from the paper, and repair its faults;
// docs/detectors/loy.md lists both.

#pragma once

#include "core/prediction.h"
#include "detectors/detector.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::loy {

struct LoyOptions {
  // The maximum number of axes, and the maximum number of centres.
  int max_results = 10;
  // These two limits are ours, to bound time and memory. An image with a longer side is reduced,
  // and of more keypoints only those of the highest contrast are matched.
  int max_side_px = 1024;
  int max_keypoints = 10'000;
};

// The axes and centres of an 8-bit grey or BGR image, best first; none if no keypoints match.
Prediction Loy(const cv::Mat& image, const LoyOptions& options = {});

DetectorEntry LoyEntry();

}  // namespace symbench::detectors::loy
