// Predictions and labels drawn on images, for people to look at.

#pragma once

#include <cstdint>

#include "core/drawing.h"
#include "core/prediction.h"
#include "core/truth.h"

namespace symbench::reports {

// The colour of an axis at this depth. Colours repeat from depth 5.
uint32_t DepthColour(int depth);

// A BGR copy of the image, reduced to at most `max_side_px`, with the maps as a tint, axes
// coloured by depth and thicker the better they score, and centres as circles with their order.
cv::Mat DrawOverlay(const cv::Mat& image, const Prediction& prediction, int max_side_px = 1600);

// A pale copy of the image, reduced to at most `max_side_px`, on which each pixel is a hit, a
// false alarm or a miss to the degree that WF1 counts it as one.
cv::Mat DrawErrors(const cv::Mat& image, const cv::Mat1f& map, const Truth& truth, int max_side_px);

}  // namespace symbench::reports
