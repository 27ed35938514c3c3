#include "detectors/recursive_wavelet/duplicates.h"

#include <algorithm>
#include <cmath>

#include "detectors/recursive_wavelet/pairs.h"

namespace symbench::detectors::recursive_wavelet {
namespace {

constexpr double kAlikeAngleRad = Radians(10);

// `yields(earlier, later)` says whether the earlier of two alike items is the one to go.
template <typename T, typename Alike, typename Yields>
std::vector<T> Thin(const std::vector<T>& items, const Alike& alike, const Yields& yields) {
  std::vector<bool> removed(items.size());
  std::vector<T> kept;
  for (size_t i = 0; i < items.size(); ++i) {
    for (size_t j = i + 1; j < items.size() && !removed[i]; ++j) {
      if (!removed[j] && alike(items[i], items[j])) removed[yields(i, j) ? i : j] = true;
    }
    if (!removed[i]) kept.push_back(items[i]);
  }
  return kept;
}

bool SameDirection(const Segment& first, const Segment& second, cv::Size size, Mode mode) {
  if (mode != Mode::kFaithful) return AngleBetween(first, second) < kAlikeAngleRad;
  const double m1 = Slope(first, size);
  const double m2 = Slope(second, size);
  return std::abs(m1 - m2) < size.height / 8.0 ||
         std::min(std::abs(m1), std::abs(m2)) > size.height / 3.0;
}

}  // namespace

std::vector<Axis> WithoutDuplicates(const std::vector<Axis>& axes, cv::Size size, Mode mode) {
  const auto alike = [&](const Axis& a, const Axis& b) {
    return cv::norm(Midpoint(a.segment) - Midpoint(b.segment)) <
               (size.width + size.height) / 16.0 &&
           SameDirection(a.segment, b.segment, size, mode);
  };
  return Thin(axes, alike,
              [&](size_t i, size_t j) { return i > 0 && axes[i].score < axes[j].score; });
}

std::vector<Centre> WithoutDuplicates(const std::vector<Centre>& circles, cv::Size size) {
  const auto alike = [&](const Centre& a, const Centre& b) {
    return std::abs(a.position.x - b.position.x) < size.width / 3.0 &&
           std::abs(a.position.y - b.position.y) < size.height / 3.0 &&
           std::abs(a.radius_px - b.radius_px) < std::max(size.width, size.height) / 3.0;
  };
  return Thin(circles, alike,
              [&](size_t i, size_t j) { return circles[i].radius_px < circles[j].radius_px; });
}

}  // namespace symbench::detectors::recursive_wavelet
