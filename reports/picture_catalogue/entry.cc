#include "reports/picture_catalogue/entry.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "detectors/pixel_check/pixel_check.h"
#include "detectors/pixel_check/tidy.h"
#include "io/csv.h"

namespace symbench {
namespace {

constexpr double kStraightDeg = 10;
// The crossings of only so many axes are tried, as their number grows with the square.
constexpr size_t kMostCrossed = 10;

std::string Group(const Prediction& confirmed) {
  if (confirmed.centres.empty()) return confirmed.axes.empty() ? "none" : "D1";
  const Centre& best = confirmed.centres[0];
  if (best.order == 0) return "circle";
  const bool mirrored = std::ranges::any_of(
      confirmed.axes, [&](const Axis& axis) { return PassesThrough(axis.segment, best); });
  return absl::StrCat(mirrored ? "D" : "C", best.order);
}

bool IsLocal(const Segment& axis, cv::Size size) {
  const Point far = (axis.b - axis.a) * ((size.width + size.height) / Length(axis));
  return 2 * Length(axis) < Length(Clip({axis.a - far, axis.b + far}, Frame(size)).value_or(axis));
}

}  // namespace

Prediction ConfirmedSymmetries(const cv::Mat& pixels, const Prediction& prediction) {
  const PixelCheck check(pixels, pixels.size());
  std::vector<Axis> axes = check.Axes(prediction.axes);
  std::vector<Centre> proposed = prediction.centres;
  for (size_t i = 0; i < std::min(axes.size(), kMostCrossed); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (const auto point = Crossing(axes[i].segment, axes[j].segment))
        proposed.push_back({*point});
    }
  }
  return Tidy({.axes = std::move(axes), .centres = check.Centres(proposed)});
}

std::vector<std::string> CatalogueCells(const Prediction& confirmed, cv::Size size) {
  int upright = 0;
  int level = 0;
  int local = 0;
  double score = confirmed.centres.empty() ? 0 : confirmed.centres[0].score;
  for (const Axis& axis : confirmed.axes) {
    const double from_upright_deg = std::abs(Degrees(Orientation(axis.segment)) - 90);
    if (from_upright_deg <= kStraightDeg) ++upright;
    if (from_upright_deg >= 90 - kStraightDeg) ++level;
    if (IsLocal(axis.segment, size)) ++local;
    score = std::max(score, axis.score);
  }
  const auto text = [](auto number) { return absl::StrCat(number); };
  const int axes = static_cast<int>(confirmed.axes.size());
  return {text(size.width),
          text(size.height),
          axes > 0 ? "yes" : "no",
          confirmed.centres.empty() ? "no" : "yes",
          Group(confirmed),
          text(axes),
          text(upright),
          text(level),
          text(axes - upright - level),
          text(local),
          text(confirmed.centres.size()),
          CsvNumber(score)};
}

}  // namespace symbench
