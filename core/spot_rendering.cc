#include "core/spot_rendering.h"

#include <algorithm>
#include <cmath>

#include "opencv2/core.hpp"

namespace symbench {
namespace {

// The whole numbers within `reach` of `middle` that index a row or column of this length.
cv::Range Within(double middle, double reach, int length) {
  return {static_cast<int>(std::clamp<double>(std::ceil(middle - reach), 0, length)),
          static_cast<int>(std::clamp<double>(std::floor(middle + reach) + 1, 0, length))};
}

}  // namespace

void AddInk(const Primitive& primitive, cv::Mat1b& ink) {
  // This many deviations away, the darkest spot rounds to nothing.
  constexpr double kReach = 3.54;
  const Point u = Direction(primitive.orientation_rad);
  const double along = std::pow(kSpotLength * primitive.scale_px, 2);
  const double across = std::pow(kSpotWidth * primitive.scale_px, 2);
  // The Gaussian is one in y times, for each y, one in x whose middle moves with y.
  const double variance_y = along * u.y * u.y + across * u.x * u.x;
  const double variance_x = along * across / variance_y;
  const double slope = (along - across) * u.x * u.y / variance_y;

  const cv::Range rows = Within(primitive.position.y, kReach * std::sqrt(variance_y), ink.rows);
  for (int y = rows.start; y < rows.end; ++y) {
    const double dy = y - primitive.position.y;
    const double spent = dy * dy / variance_y;
    const double middle = primitive.position.x + slope * dy;
    const double reach = std::sqrt(std::max(0.0, kReach * kReach - spent) * variance_x);
    const cv::Range columns = Within(middle, reach, ink.cols);
    uint8_t* const row = ink[y];
    for (int x = columns.start; x < columns.end; ++x) {
      const float exponent = -(spent + (x - middle) * (x - middle) / variance_x) / 2;
      row[x] = std::max(
          row[x], cv::saturate_cast<uint8_t>(255 * primitive.assessment * std::exp(exponent)));
    }
  }
}

cv::Mat1b RenderSpots(std::span<const Primitive> primitives, cv::Size size) {
  cv::Mat1b ink = cv::Mat1b::zeros(size);
  for (const Primitive& primitive : primitives) AddInk(primitive, ink);
  return ~ink;
}

}  // namespace symbench
