// Points through which axes pass in many directions, as they do through anything round.

#pragma once

#include <vector>

#include "core/geometry.h"

namespace symbench::recursive_wavelet {

// Up to ten, best first, from axes inside a picture of this size. Each pair of axes adds to its
// crossing the product of their scores and of the squared sine of their angle.
std::vector<Centre> Hubs(const std::vector<Axis>& axes, cv::Size size);

}  // namespace symbench::recursive_wavelet
