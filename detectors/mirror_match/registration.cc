#include "detectors/mirror_match/registration.h"

#include <algorithm>
#include <cmath>

#include "Eigen/Core"

namespace symbench::detectors::mirror_match {
namespace {

constexpr int kSamples = 14;  // Along each side of the region.
constexpr double kShiftPx = 3;
constexpr double kRotationRad = Radians(4);
constexpr int kMaxRotations = 4;  // Tried on either side before the climb.

struct Pose {
  double shift_px = 0;
  double rotation_rad = 0;
  double agreement = -1;
};

Segment Moved(const Segment& axis, const Pose& pose) {
  const Point along = Direction(Orientation(axis) + pose.rotation_rad);
  const Point middle = Midpoint(axis) + pose.shift_px * Point(along.y, -along.x);
  return {middle - Length(axis) / 2 * along, middle + Length(axis) / 2 * along};
}

// A grid of kSamples columns over the region, with its rows from the axis's end a to its end b.
cv::Mat CuesAbout(const Features& features, const Segment& axis, double width_px, int rows) {
  const Point along = axis.b - axis.a;
  const Window region = {
      Midpoint(axis), Point(along.y, -along.x) * width_px / Length(axis), along, {1, 1}};
  cv::Mat cues;
  ReadCues(features, region, {kSamples, rows}, cues);
  return cues;
}

}  // namespace

double Agreement(const Features& features, const Segment& axis, double width_px) {
  using Lane = Eigen::Array<float, kLanes, 1>;
  using Cell = Eigen::Map<const Eigen::Array<float, kLanes, kCueSlots>>;
  const cv::Mat cues = CuesAbout(features, axis, width_px, kSamples);
  const Lane signs(kCueMirroring.signs.data());
  Lane product = Lane::Zero(), energy = Lane::Zero();
  for (int row = 0; row < kSamples; ++row) {
    for (int column = 0; column < kSamples / 2; ++column) {
      const Cell left(cues.ptr<float>(row, column)),
          right(cues.ptr<float>(row, kSamples - 1 - column));
      const auto both = left * right;
      product += both.col(0) + both.col(1) + signs * (both.col(2) + both.col(3));
      energy += (left.square() + right.square()).rowwise().sum();
    }
  }
  // Lanes 1 and 3 agree wherever a region differs from the rest of the image.
  const Lane local = {1, 0, 1, 0, 1, 1, 1, 1};
  return 2 * (product * local).sum() / ((energy * local).sum() + 0.05 * kSamples * kSamples);
}

Ridge Register(const Features& features, Ridge ridge, double min_agreement) {
  Pose best;
  const auto attempt = [&](Pose pose) {
    pose.agreement = Agreement(features, Moved(ridge.segment, pose), ridge.width_px);
    if (pose.agreement > best.agreement) best = pose;
  };
  // A rotation by this moves the region's rim by about a cell of the cues.
  const double rotation_rad =
      std::max(8 / std::max(Length(ridge.segment), ridge.width_px), kRotationRad / kMaxRotations);
  const int rotations = static_cast<int>(kRotationRad / rotation_rad);
  for (int rotation = -rotations; rotation <= rotations; ++rotation) {
    for (const double shift_px : {0.0, -kShiftPx, kShiftPx})
      attempt({shift_px, rotation * rotation_rad});
  }
  for (const double step : {0.5, 0.25, 0.125}) {
    if (best.agreement < min_agreement / 2) break;
    for (const Pose move : {Pose{step * kShiftPx, 0}, Pose{0, step * rotation_rad}}) {
      const Pose from = best;
      for (const int sign : {-1, 1})
        attempt(
            {from.shift_px + sign * move.shift_px, from.rotation_rad + sign * move.rotation_rad});
    }
  }
  ridge.agreement = best.agreement;
  if (best.agreement < min_agreement) return ridge;
  ridge.segment = Clip(Moved(ridge.segment, best), Frame(features.size)).value_or(ridge.segment);
  return ridge;
}

Ridge TrimFeaturelessEnds(const Features& features, Ridge ridge) {
  constexpr int kEdgeLane = 6;
  constexpr double kBareShare = 0.02;  // Of the mean over the rows.
  const Segment whole = ridge.segment;
  const int rows = cvCeil(Length(whole) / 4);
  const cv::Mat cues = CuesAbout(features, whole, ridge.width_px, rows);
  Eigen::ArrayXf edges(rows);
  for (int row = 0; row < rows; ++row) {
    edges[row] =
        Eigen::Map<const Eigen::Array<float, kLanes, kCueSlots * kSamples>>(cues.ptr<float>(row))
            .row(kEdgeLane)
            .square()
            .sum();
  }
  const double minimum = kBareShare * edges.mean();
  int first = 0, last = rows - 1;
  while (edges[first] < minimum) ++first;
  while (edges[last] < minimum) --last;
  if (3 * (last - first) < rows) return ridge;
  const Point step = (whole.b - whole.a) / rows;
  ridge.segment = {whole.a + first * step, whole.b - (rows - 1 - last) * step};
  return ridge;
}

}  // namespace symbench::detectors::mirror_match
