// Primitives from an image of Gaussian spots: the inverse of RenderSpots.
//
// Where one spot is the darkest, the logarithm of the ink is a quadratic in x and y. So each peak
// is fitted by linear least squares on its own slopes, and no iterative optimiser is needed.

#pragma once

#include <vector>

#include "core/primitive.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::gestalt {

// No more peaks than this are tried, the darkest first.
inline constexpr int kMaxSpotPeaks = 5000;

// Rendered scenes leave about a twentieth of their ink unexplained, and noise nearly half.
inline constexpr double kMaxUnexplained = 0.25;

struct SpotFit {
  std::vector<Primitive> primitives{};
  // The summed difference between the image's ink and the fitted spots', over the image's ink.
  double unexplained = 0;
};

// A spot whose peak lies under a darker spot's flank is missed.
SpotFit FitSpots(const cv::Mat1b& grey);

}  // namespace symbench::detectors::gestalt
