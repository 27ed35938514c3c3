#include "analysis/symmetries.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "detectors/pixel_check/pixel_check.h"
#include "detectors/pixel_check/pruning.h"

namespace symbench::analysis {
namespace {

constexpr double kStraightDeg = 10;
// The crossings of only so many axes are tried, as their number grows with the square.
constexpr size_t kMaxCrossed = 10;

std::string Group(const Prediction& confirmed) {
  if (confirmed.centres.empty()) return confirmed.axes.empty() ? "none" : "D1";
  const Centre& best = confirmed.centres[0];
  if (best.order == 0) return "circle";
  const bool mirrored = std::ranges::any_of(confirmed.axes, [&](const Axis& axis) {
    return detectors::pixel_check::PassesThrough(axis.segment, best);
  });
  return absl::StrCat(mirrored ? "D" : "C", best.order);
}

bool IsLocal(const Segment& axis, cv::Size size) {
  const Point far = (axis.b - axis.a) * ((size.width + size.height) / Length(axis));
  return 2 * Length(axis) < Length(Clip({axis.a - far, axis.b + far}, Frame(size)).value_or(axis));
}

}  // namespace

Prediction ConfirmedSymmetries(const cv::Mat& pixels, const Prediction& prediction) {
  const detectors::pixel_check::PixelCheck check(pixels, pixels.size());
  std::vector<Axis> axes = check.Axes(prediction.axes);
  std::vector<Centre> proposed = prediction.centres;
  for (size_t i = 0; i < std::min(axes.size(), kMaxCrossed); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (const auto point = Crossing(axes[i].segment, axes[j].segment))
        proposed.push_back({*point});
    }
  }
  return detectors::pixel_check::Prune(
      {.axes = std::move(axes), .centres = check.Centres(proposed)});
}

SymmetrySummary SummariseSymmetries(const Prediction& confirmed, cv::Size size) {
  SymmetrySummary summary = {.group = Group(confirmed),
                             .score = confirmed.centres.empty() ? 0 : confirmed.centres[0].score};
  for (const Axis& axis : confirmed.axes) {
    const double from_vertical_deg = std::abs(Degrees(Orientation(axis.segment)) - 90);
    ++(from_vertical_deg <= kStraightDeg        ? summary.vertical_axes
       : from_vertical_deg >= 90 - kStraightDeg ? summary.horizontal_axes
                                                : summary.oblique_axes);
    if (IsLocal(axis.segment, size)) ++summary.local_axes;
    summary.score = std::max(summary.score, axis.score);
  }
  return summary;
}

}  // namespace symbench::analysis
