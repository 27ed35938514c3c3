#include "generators/digits/warp.h"

#include <cstdint>
#include <span>
#include <vector>

#include "opencv2/core.hpp"

namespace symbench::generators {
namespace {

// A colour with 20 bits for each channel, so that one multiplication weighs all three.
using Wide = uint64_t;
constexpr Wide kOnes = 1 | Wide{1} << 20 | Wide{1} << 40;

// From `a` at 0 to `b` at 256, rounded.
Wide Blend(Wide a, Wide b, unsigned toward) {
  return (a * (256 - toward) + b * toward + 128 * kOnes) >> 8 & 255 * kOnes;
}

std::vector<Wide> WidenWithBorder(const cv::Mat3b& source) {
  std::vector<Wide> wide(static_cast<size_t>(source.rows + 2) * (source.cols + 2));
  for (int y = 0; y < source.rows; ++y) {
    Wide* out = &wide[(y + 1) * (source.cols + 2) + 1];
    for (const cv::Vec3b& colour : std::span(source[y], source.cols)) {
      *out++ = colour[0] | Wide{colour[1]} << 20 | Wide{colour[2]} << 40;
    }
  }
  return wide;
}

}  // namespace

void AddWarped(const cv::Mat3b& source, const cv::Matx33d& warp, cv::Mat3b canvas) {
  const std::vector<Wide> wide = WidenWithBorder(source);
  const int stride = source.cols + 2;
  const uint32_t u_end = (source.cols + 1) << 16;
  const uint32_t v_end = (source.rows + 1) << 16;
  const cv::Matx33d back = warp.inv() * 65536;
  const int du = cvRound(back(0, 0));
  const int dv = cvRound(back(1, 0));
  for (int y = 0; y < canvas.rows; ++y) {
    // One pixel for the border, and half a step so that truncating rounds.
    uint32_t u = cvRound(back(0, 1) * y + back(0, 2)) + 65536 + 128;
    uint32_t v = cvRound(back(1, 1) * y + back(1, 2)) + 65536 + 128;
    cv::Vec3b* out = canvas[y];
    for (const cv::Vec3b* const end = out + canvas.cols; out < end; ++out, u += du, v += dv) {
      if (u >= u_end || v >= v_end) continue;
      const Wide* const top = &wide[(v >> 16) * stride + (u >> 16)];
      const Wide* const bottom = top + stride;
      if ((top[0] | top[1] | bottom[0] | bottom[1]) == 0) continue;
      const unsigned right = u >> 8 & 255;
      const Wide colour =
          Blend(Blend(top[0], top[1], right), Blend(bottom[0], bottom[1], right), v >> 8 & 255);
      (*out)[0] += colour;
      (*out)[1] += colour >> 20;
      (*out)[2] += colour >> 40;
    }
  }
}

}  // namespace symbench::generators
