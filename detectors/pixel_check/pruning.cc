#include "detectors/pixel_check/pruning.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace symbench::detectors::pixel_check {
namespace {

constexpr double kMinOfBest = 0.3;
constexpr double kMinCircleOfBest = 0.4;
constexpr double kMinOfCentre = 0.75;
constexpr double kEvenWithinRad = Radians(3);
constexpr double kCircleSpacingRad = Radians(70);
// As shares of a centre's radius.
constexpr double kMaxMiss = 0.1;
constexpr double kMaxReach = 1.2;

std::vector<Axis> WithoutSurplus(const std::vector<Axis>& axes, const Centre& centre) {
  std::vector<Axis> kept;
  for (const Axis& axis : axes) {
    const auto too_close = [&](const Axis& other) {
      return centre.order == 0 && PassesThrough(other.segment, centre) &&
             AngleBetween(axis.segment, other.segment) < kCircleSpacingRad;
    };
    const bool surplus =
        axis.score < kMinOfCentre * centre.score || std::ranges::any_of(kept, too_close);
    if (!surplus || !PassesThrough(axis.segment, centre)) kept.push_back(axis);
  }
  return kept;
}

int OrderByMirrors(const std::vector<Axis>& axes, const Centre& centre) {
  std::vector<double> angles_rad;
  for (const Axis& axis : axes) {
    if (PassesThrough(axis.segment, centre)) angles_rad.push_back(Orientation(axis.segment));
  }
  const int count = static_cast<int>(angles_rad.size());
  if (centre.order == 0 || count == 0 || count % centre.order != 0) return centre.order;
  std::ranges::sort(angles_rad);
  for (int i = 1; i < count; ++i) {
    if (std::abs(angles_rad[i] - angles_rad[i - 1] - kPi / count) > kEvenWithinRad)
      return centre.order;
  }
  return count;
}

}  // namespace

bool PassesThrough(const Segment& axis, const Centre& centre) {
  const Point between = Midpoint(axis) - centre.position;
  return std::abs((axis.b - axis.a).cross(between)) < kMaxMiss * centre.radius_px * Length(axis) &&
         (cv::norm(between) < kMaxReach * centre.radius_px ||
          Distance(centre.position, axis) < kMaxMiss * centre.radius_px);
}

Prediction Prune(const Prediction& checked) {
  const double best = std::max(checked.axes.empty() ? 0 : checked.axes[0].score,
                               checked.centres.empty() ? 0 : checked.centres[0].score);
  Prediction pruned = checked;
  std::erase_if(pruned.axes, [&](const Axis& axis) { return axis.score < kMinOfBest * best; });
  std::erase_if(pruned.centres, [&](const Centre& centre) {
    return centre.score < (centre.order == 0 ? kMinCircleOfBest : kMinOfBest) * best;
  });
  for (Centre& centre : pruned.centres) {
    pruned.axes = WithoutSurplus(pruned.axes, centre);
    centre.order = OrderByMirrors(pruned.axes, centre);
  }
  return pruned;
}

}  // namespace symbench::detectors::pixel_check
