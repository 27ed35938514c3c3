#include "generators/digits/tint.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "opencv2/core/hal/hal.hpp"

namespace symbench::generators {
namespace {

cv::Mat1b Ramped(const cv::Mat1b& grey, const Ramp& ramp) {
  const int width = grey.cols;
  const auto gain = [&](int step, int steps) {
    return ramp.start + (ramp.end - ramp.start) * step / std::max(1, steps - 1);
  };
  std::vector<uint8_t> gains(width);
  for (int x = 0; x < width; ++x) gains[x] = gain(x, width);

  cv::Mat1b channel(grey.size());
  for (int y = 0; y < grey.rows; ++y) {
    if (ramp.vertical) std::ranges::fill(gains, gain(y, grey.rows));
    const uint8_t* const in = grey[y];
    const uint8_t* const by = gains.data();
    uint8_t* const out = channel[y];
    for (int x = 0; x < width; ++x) out[x] = static_cast<uint16_t>(in[x] * by[x]) / 255;
  }
  return channel;
}

}  // namespace

Tint RandomTint(Random& random) {
  Tint tint;
  for (Ramp& ramp : tint) {
    ramp = {random.Integer(0, 254), random.Integer(0, 254), random.Chance(0.5)};
  }
  return tint;
}

cv::Mat3b Tinted(const cv::Mat1b& grey, const Tint& tint) {
  const std::array<cv::Mat, 3> channels = {Ramped(grey, tint[0]), Ramped(grey, tint[1]),
                                           Ramped(grey, tint[2])};
  // cv::merge asks the processor for its make on every call, which takes longer than merging.
  std::array planes = {channels[0].ptr(), channels[1].ptr(), channels[2].ptr()};
  cv::Mat3b colour(grey.size());
  cv::hal::merge8u(planes.data(), colour.data, colour.total(), planes.size());
  return colour;
}

}  // namespace symbench::generators
