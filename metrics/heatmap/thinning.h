// Thinning a mask to curves one pixel wide.

#pragma once

#include <vector>

#include "opencv2/core/mat.hpp"

namespace symbench::metrics {

// The pixels, row by row, that Guo and Hall's (1989) two alternating passes leave of the mask's
// non-zero ones. As in PMCNet's scorer, it stops at the first pass that deletes nothing.
std::vector<cv::Point> Thin(const cv::Mat1b& mask);

}  // namespace symbench::metrics
