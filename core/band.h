// Axes as pixels, drawn the way PIX2PER's scorer draws them.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "opencv2/core/mat.hpp"

namespace symbench {

// The width at which PIX2PER draws axes.
inline constexpr int kAxisWidthPx = 10;

// Readers refuse coordinates beyond this, well inside what drawing can take.
inline constexpr double kMaxCoordinatePx = 1e6;

// The pixels of one row from `begin` up to but not including `end`.
struct PixelRun {
  int y = 0;
  int begin = 0;
  int end = 0;
};

// The pixels that OpenCV's `line` sets in an image of this size, with the ends truncated toward
// zero, from the top row down.
std::vector<PixelRun> Band(const Segment& segment, int width_px, cv::Size size);

// The map of a list of axes: each a band of kAxisWidthPx at its relative score, the greatest
// where they overlap.
cv::Mat1f DrawAxisMap(const std::vector<Axis>& axes, cv::Size size);

}  // namespace symbench
