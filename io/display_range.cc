#include "io/display_range.h"

#include <algorithm>
#include <cmath>
#include <vector>
#include "opencv2/core.hpp"

namespace symbench::io {
namespace {

// A range that is this many times the samples' own would leave them under 32 levels.
constexpr double kMaxUnusedRange = 8;

struct Range {
  double black = 0;
  double white = 1;
};

double FullScale(double max) {
  for (const double scale : {1, 255, 1023, 4095, 16383, 65535}) {
    if (max <= scale) return scale;
  }
  return max;
}

// Without the extreme thousandth at each end, if those are so far out that the rest would be blank:
// hot pixels, for example. `values` has one channel, and `valid` is empty or marks the finite ones.
Range RangeInUse(const cv::Mat& values, const cv::Mat& valid) {
  Range all;
  cv::minMaxLoc(values, &all.black, &all.white, nullptr, nullptr, valid);
  constexpr size_t kMaxSamples = 100'000;
  constexpr size_t kOneIn = 1000;
  const int stride = static_cast<int>(values.total() / kMaxSamples) | 1;
  std::vector<double> sampled;
  for (int y = 0; y < values.rows; ++y) {
    cv::Mat1d row;
    values.row(y).convertTo(row, CV_64F);
    for (int x = y % stride; x < values.cols; x += stride) {
      if (valid.empty() || valid.at<uint8_t>(y, x) != 0) sampled.push_back(row(x));
    }
  }
  if (sampled.empty()) return all;
  const auto at = [&](size_t rank) {
    std::ranges::nth_element(sampled, sampled.begin() + static_cast<ptrdiff_t>(rank));
    return sampled[rank];
  };
  const Range most = {at(sampled.size() / kOneIn),
                      at(sampled.size() - 1 - sampled.size() / kOneIn)};
  const double span = most.white - most.black;
  return span > 0 && span * kMaxUnusedRange < all.white - all.black ? most : all;
}

cv::Mat ToEightBits(const cv::Mat& colour) {
  const cv::Mat values = colour.reshape(1);
  cv::Mat levels;
  if (colour.depth() == CV_8U) {
    constexpr double kMaxLabel = 15;
    double min = 0;
    double max = 0;
    cv::minMaxLoc(values, &min, &max);
    if (max > kMaxLabel || min == max) return colour;
    colour.convertTo(levels, CV_8U, 255 / max);
    return levels;
  }
  // Maps of the earth mark missing data by the least float.
  constexpr double kMaxMagnitude = 1e30;
  cv::Mat valid;
  if (colour.depth() >= CV_32F) cv::inRange(values, -kMaxMagnitude, kMaxMagnitude, valid);
  Range range = RangeInUse(values, valid);
  const double span = range.white - range.black;
  if (const double scale = FullScale(range.white);
      span == 0 || (range.black >= 0 && span * kMaxUnusedRange >= scale))
    range = {0, scale};
  const double gain = 255 / (range.white - range.black);
  // A product beyond the range of an integer would not saturate.
  const cv::Mat bounded = cv::min(cv::Mat(cv::max(values, range.black)), range.white);
  bounded.convertTo(levels, CV_8U, gain, -gain * range.black);
  if (!valid.empty()) levels.setTo(0, ~valid);
  return levels.reshape(colour.channels());
}

cv::Mat LaidOver(const cv::Mat& colour, const cv::Mat1b& alpha, int ground) {
  cv::Mat opaque(colour.size(), colour.type());
  for (int y = 0; y < colour.rows; ++y) {
    const uint8_t* in = colour.ptr(y);
    uint8_t* out = opaque.ptr(y);
    for (int x = 0; x < colour.cols; ++x) {
      for (int c = 0; c < colour.channels(); ++c, ++in) {
        const int shown = (std::abs(ground - *in) * alpha(y, x) + 127) / 255;
        *out++ = std::abs(ground - shown);
      }
    }
  }
  return opaque;
}

}  // namespace

cv::Mat ToDisplayRange(cv::Mat samples) {
  if (samples.depth() == CV_16F) samples.convertTo(samples, CV_32F);
  if (samples.channels() % 2 == 1) return ToEightBits(samples);

  std::vector<cv::Mat> planes;
  cv::split(samples, planes);
  cv::Mat1b alpha;
  planes.back().convertTo(alpha, CV_8U, 255 / FullScale(cv::norm(planes.back(), cv::NORM_INF)));
  planes.pop_back();
  cv::merge(planes, samples);
  const cv::Mat colour = ToEightBits(samples);

  constexpr double kNearlyWhite = 224;
  cv::Mat over_white = LaidOver(colour, alpha, 255);
  double darkest = 0;
  cv::minMaxLoc(over_white.reshape(1), &darkest);
  if (darkest < kNearlyWhite) return over_white;
  cv::Mat over_black = LaidOver(colour, alpha, 0);
  return cv::norm(over_black, cv::NORM_INF) > 255 - kNearlyWhite ? over_black : over_white;
}

}  // namespace symbench::io
