// What every drawing on an image starts from: a canvas and a palette.

#pragma once

#include <cstdint>

#include "opencv2/core/mat.hpp"

namespace symbench {

// Colours as 0xRRGGBB, from Okabe and Ito's palette for colour-blind readers.
inline constexpr uint32_t kHitColour = 0x009E73;
inline constexpr uint32_t kFalseAlarmColour = 0xD55E00;
inline constexpr uint32_t kMissColour = 0x56B4E9;

// As OpenCV draws it.
cv::Scalar Bgr(uint32_t rgb);

// A BGR copy of a grey or BGR image, reduced to at most `max_side_px`.
cv::Mat3b ColourCopy(const cv::Mat& image, int max_side_px);

}  // namespace symbench
