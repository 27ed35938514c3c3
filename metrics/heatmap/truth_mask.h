// The truth as the heat map protocols see it.

#pragma once

#include "core/symmetry.h"
#include "core/truth.h"
#include "opencv2/core/mat.hpp"

namespace symbench::metrics {

// One pixel wide, not smoothed, with the ends truncated toward zero.
void DrawThinLine(const Segment& segment, double value, cv::Mat& image);

// 255 on axes drawn one pixel wide and inside round objects, or else on the one pixel of each
// centre; 0 elsewhere.
cv::Mat1b TruthMask(const Truth& truth, Symmetry symmetry);

}  // namespace symbench::metrics
