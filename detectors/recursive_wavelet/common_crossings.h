// Points through which axes pass in many directions, as they do through anything round.

#pragma once

#include <vector>

#include "core/geometry.h"

namespace symbench::detectors::recursive_wavelet {

// Up to ten, best first, from axes inside an image of this size. Each pair of axes adds to its
// crossing the product of their scores and of the squared sine of their angle.
std::vector<Centre> CommonCrossings(const std::vector<Axis>& axes, cv::Size size);

}  // namespace symbench::detectors::recursive_wavelet
