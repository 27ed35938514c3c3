#include "detectors/recursive_wavelet/pairs.h"

#include <algorithm>
#include <cmath>

namespace symbench::detectors::recursive_wavelet {
namespace {

constexpr double kMinScoreRatio = 0.75;
constexpr double kMinRightAngleRad = Radians(75);

std::array<double, 4> Arms(Point crossing, const Axis& first, const Axis& second) {
  return {cv::norm(first.segment.a - crossing), cv::norm(first.segment.b - crossing),
          cv::norm(second.segment.a - crossing), cv::norm(second.segment.b - crossing)};
}

bool Perpendicular(const Segment& first, const Segment& second, cv::Size size, Mode mode) {
  if (mode != Mode::kFaithful) return AngleBetween(first, second) >= kMinRightAngleRad;
  const auto normal_to = [](double m, double other) {
    return other != 0 && std::abs(m + 1 / other) < 1;
  };
  return normal_to(Slope(first, size), Slope(second, size)) ||
         normal_to(Slope(second, size), Slope(first, size));
}

}  // namespace

double Slope(const Segment& segment, cv::Size size) {
  const Point along = segment.b - segment.a;
  return along.x == 0 ? size.height : along.y / along.x;
}

std::optional<Centre> CircleOf(const Axis& first, const Axis& second) {
  const std::optional<Point> crossing = Crossing(first.segment, second.segment);
  if (!crossing) return std::nullopt;
  return Centre{.position = *crossing,
                .radius_px = std::ranges::min(Arms(*crossing, first, second)),
                .score = (first.score + second.score) / 2};
}

bool PassesRule(const Axis& first, const Axis& second, cv::Size size, Mode mode) {
  const std::optional<Point> crossing = Crossing(first.segment, second.segment);
  if (!crossing) return false;
  const auto [shortest, longest] = std::ranges::minmax(Arms(*crossing, first, second));
  const auto [lower, higher] = std::minmax(first.score, second.score);
  return lower >= kMinScoreRatio * higher &&
         longest - shortest <= std::min(size.width, size.height) / 5.0 &&
         Perpendicular(first.segment, second.segment, size, mode);
}

PairFeatures FeaturesOf(const Axis& first, const Axis& second, cv::Size size) {
  const double m1 = Slope(first.segment, size);
  const double m2 = Slope(second.segment, size);
  const double length = Length(first.segment);
  const std::optional<Point> crossing = Crossing(first.segment, second.segment);
  const bool both_horizontal = m1 == 0 && m2 == 0;
  const double normal = both_horizontal ? -1 : -1 / (m1 != 0 ? m1 : m2);

  std::array<double, 4> uneven{};
  double mean = 0;
  if (crossing) {
    uneven = Arms(*crossing, first, second);
    for (double& arm : uneven) {
      arm = std::abs(length - 2 * arm) / size.area();
      mean += arm / 4;
    }
  }
  const std::array<double, kPairFeatures> values = {
      std::abs(first.score - second.score),
      m1,
      m2,
      std::abs(m1 - m2),
      normal,
      both_horizontal ? -1 : std::abs(normal - (m1 != 0 ? m2 : m1)),
      std::abs(length - Length(second.segment)),
      crossing ? 1.0 : 0.0,
      std::abs(uneven[0] - mean),
      std::abs(uneven[1] - mean),
      std::abs(uneven[2] - mean),
      std::abs(uneven[3] - mean)};
  PairFeatures features;
  std::ranges::copy(values, features.begin());
  return features;
}

}  // namespace symbench::detectors::recursive_wavelet
