#include "detectors/pixel_check/mirror_check.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "detectors/pixel_check/coordinate_ascent.h"

namespace symbench::detectors::pixel_check {
namespace {

// The correlation above which a pair of samples gains.
constexpr float kAxisBreakEven = 0.3;
// Keeps plain ground out of the rectangle.
constexpr float kAxisSampleCost = 0.003;
// The worth of agreeing edges that run along or across the axis, against oblique ones.
constexpr float kStraightWorth = 0.45;
// In pairs of samples on clear edges, at a level of 128 pixels. A finer level has more places where
// chance could give as much, so it needs more, by the power below of its side.
constexpr double kMinAxisEvidence = 38;
constexpr double kEvidencePower = 0.7;
constexpr double kMinAxisEvidenceToRefine = 2;
// A level is used for axes whose length there is in this range.
constexpr double kShortestPx = 16;
constexpr double kLongestPx = 150;
// How far the rectangle may reach beyond each end, and to each side, in lengths of the axis.
constexpr double kOvershoot = 0.3;
constexpr double kHalfWidth = 0.6;

struct Gain {
  float total = 0;
  float imbalance = 0;  // What edges along the axis add to the total, less those across it.
};

// Both edges are given across the axis and then along it.
Gain PairGain(const Edge& left, const Edge& right) {
  const float across = left.first.squaredNorm() + right.first.squaredNorm();
  const float along = left.second.squaredNorm() + right.second.squaredNorm();
  const float gain = left.second.dot(right.second) - left.first.dot(right.first) -
                     kAxisBreakEven * (across + along) / 2 - kAxisSampleCost;
  if (gain <= 0) return {gain};
  const float lean = (across - along) / (across + along);
  return {gain * (1 - (1 - kStraightWorth) * lean * lean),
          gain * kStraightWorth * lean * std::abs(lean)};
}

struct AxisFit {
  Segment sought{};   // Fixes where samples are taken.
  Segment support{};  // The part of its line in the best rectangle.
  double evidence = 0;
};

AxisFit MeasureAxis(const EdgeField& field, const Segment& sought) {
  const double length_px = Length(sought);
  const Point along = (sought.b - sought.a) / length_px;
  const Point across(along.y, -along.x);
  const Point start = sought.a - kOvershoot * length_px * along;
  const auto on_axis = [&](int row) { return start + row * kStepPx * along; };
  const int rows = static_cast<int>((1 + 2 * kOvershoot) * length_px / kStepPx) + 1;

  // Each row's sums from the axis out to the present column.
  std::vector<float> totals(rows);
  std::vector<float> imbalances(rows);
  Run best;
  double imbalance = 0;
  for (int column = 0; column * kStepPx < kHalfWidth * length_px; ++column) {
    const Point offset = (column + 0.5) * kStepPx * across;
    for (int row = 0; row < rows; ++row) {
      const Point left = on_axis(row) - offset;
      const Point right = on_axis(row) + offset;
      if (!field.Holds(left) || !field.Holds(right)) continue;
      const Gain gain = PairGain(field.At(left).In(across), field.At(right).In(across));
      totals[row] += gain.total;
      imbalances[row] += gain.imbalance;
    }
    const Run run = BestRun(totals);
    if (run.sum < best.sum / 3) break;
    if (run.sum <= best.sum) continue;
    best = WithoutTails(totals, run);
    imbalance = std::accumulate(&imbalances[run.first], &imbalances[run.last] + 1, 0.0);
  }
  return {sought, {on_axis(best.first), on_axis(best.last)}, best.sum - std::abs(imbalance)};
}

// Coordinate 0 shifts the axis sideways, and 1 rotates it about the middle of its support.
Segment Moved(const AxisFit& fit, int coordinate, double step_px) {
  const Point along = (fit.sought.b - fit.sought.a) / Length(fit.sought);
  const auto moved = [&](Point end) {
    const double lever = (end - Midpoint(fit.support)).dot(along) / (Length(fit.sought) / 2);
    return end + step_px * (coordinate == 0 ? 0.7 : lever) * Point(along.y, -along.x);
  };
  return {moved(fit.sought.a), moved(fit.sought.b)};
}

Segment RescaleSegment(const Segment& segment, cv::Size from, cv::Size to) {
  return {Rescale(segment.a, from, to), Rescale(segment.b, from, to)};
}

}  // namespace

std::optional<Axis> CheckAxis(const EdgePyramid& pyramid, const Axis& proposed) {
  std::optional<Segment> sought = Clip(proposed.segment, Frame(pyramid.image_size));
  if (!sought) return std::nullopt;
  std::optional<Axis> checked;
  for (const EdgeField& field : pyramid.levels) {
    const Segment here = RescaleSegment(*sought, pyramid.image_size, field.size());
    if (Length(here) < kShortestPx || Length(here) > kLongestPx) continue;
    AxisFit fit = MeasureAxis(field, here);
    if (fit.evidence < kMinAxisEvidenceToRefine) continue;
    fit = CoordinateAscent(fit, [&](const AxisFit& from, int coordinate, double step_px) {
      return MeasureAxis(field, Moved(from, coordinate, step_px));
    });
    const double minimum =
        kMinAxisEvidence *
        std::pow(std::max({field.size().width, field.size().height, 64}) / 128.0, kEvidencePower);
    if (fit.evidence < minimum / 2) continue;
    sought = RescaleSegment(fit.sought, field.size(), pyramid.image_size);
    if (fit.evidence < minimum || Length(fit.support) < kShortestPx) continue;
    const double score = std::sqrt(fit.evidence * 2 * kStepPx * kStepPx / field.size().area());
    // A finer level places the axis better, unless it sees only a small part of it.
    if (checked && score < checked->score / 1.5) continue;
    checked = {RescaleSegment(fit.support, field.size(), pyramid.image_size),
               std::max(score, checked ? checked->score : 0), proposed.depth};
  }
  return checked;
}

}  // namespace symbench::detectors::pixel_check
