// Colouring a grey image with a linear ramp in each channel.

#pragma once

#include <array>

#include "core/random.h"
#include "opencv2/core/mat.hpp"

namespace symbench::generators {

struct Ramp {
  int start = 255;  // The channel's gain at one side and at the other, in 255ths.
  int end = 255;
  bool vertical = false;
};

using Tint = std::array<Ramp, 3>;

// Ends uniform in 0..254, and directions by a fair coin.
Tint RandomTint(Random& random);

// Each channel is grey x ramp / 255, truncated.
cv::Mat3b Tinted(const cv::Mat1b& grey, const Tint& tint);

}  // namespace symbench::generators
