// Predictions and labels drawn on pictures, for people to look at.

#pragma once

#include <cstdint>

#include "core/prediction.h"
#include "core/truth.h"

namespace symbench {

// Colours as 0xRRGGBB, from Okabe and Ito's palette for colour-blind readers.
inline constexpr uint32_t kHitColour = 0x009E73;
inline constexpr uint32_t kFalseAlarmColour = 0xD55E00;
inline constexpr uint32_t kMissColour = 0x56B4E9;

// The colour of an axis at this depth. Colours repeat from depth 5.
uint32_t DepthColour(int depth);

// A BGR copy of the picture, reduced to at most `max_side_px`, with the maps as a tint, axes
// coloured by depth and thicker the better they score, and centres as circles with their order.
cv::Mat DrawOverlay(const cv::Mat& picture, const Prediction& prediction, int max_side_px = 1600);

// A pale copy of the picture, reduced to at most `max_side_px`, on which each pixel is a hit, a
// false alarm or a miss to the degree that WF1 counts it as one.
cv::Mat DrawErrors(const cv::Mat& picture, const cv::Mat1f& map, const Truth& truth,
                   int max_side_px);

}  // namespace symbench
