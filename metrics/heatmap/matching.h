// Pairing two sets of pixels one to one.

#pragma once

#include <vector>

#include "opencv2/core/types.hpp"

namespace symbench::metrics {

// The greatest number of pairs no further apart than the tolerance, by Hopcroft and Karp's method.
// `truth` must be sorted row by row.
int CountMatches(const std::vector<cv::Point>& found, const std::vector<cv::Point>& truth,
                 double tolerance_px);

}  // namespace symbench::metrics
