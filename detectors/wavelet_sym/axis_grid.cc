#include "detectors/wavelet_sym/axis_grid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace symbench::detectors::wavelet_sym {

using std::numbers::sqrt2;

AxisGrid::AxisGrid(cv::Size size, WaveletSymMode mode)
    : size_(size),
      mode_(mode),
      longer_side_px_(std::max(size.width, size.height)),
      distances_(2 * cvCeil(std::hypot(size.width, size.height)) + 1) {}

Point AxisGrid::Centred(cv::Point pixel) const {
  return Point(pixel.y + 1 - size_.height / 2.0, pixel.x + 1 - size_.width / 2.0) / longer_side_px_;
}

Cell AxisGrid::Bisector(cv::Point first, cv::Point second) const {
  const Point p = Centred(first);
  const Point q = Centred(second);
  const Point normal = (q.y < p.y ? p - q : q - p) / cv::norm(q - p);
  double rho = normal.dot(p + q) / 2;
  int angle = std::lround(kAngles * std::atan2(normal.y, normal.x) / kPi);
  if (angle == 0) {
    angle = kAngles;
    if (mode_ == WaveletSymMode::kRepaired) rho = -rho;
  }
  const int distance = std::lround(distances_ * ((rho + sqrt2 / 2) / sqrt2));
  return {angle, std::clamp(distance, 1, distances_)};
}

Segment AxisGrid::Line(Cell cell) const {
  // The authors read a peak on a grid with one step fewer than the one that they vote on.
  const double shift = mode_ == WaveletSymMode::kOriginal ? 1 : 0;
  const double gamma = kPi * (cell.angle - shift) / (kAngles - shift);
  const double rho = sqrt2 * ((cell.distance - shift) / (distances_ - shift) - 0.5);
  const Point normal(std::sin(gamma), std::cos(gamma));
  const Point foot =
      Point(size_.width / 2.0 - 1, size_.height / 2.0 - 1) + rho * longer_side_px_ * normal;
  const Point along = longer_side_px_ * Point(normal.y, -normal.x);
  return {foot - along, foot + along};
}

Cell AxisGrid::Offset(Cell from, Cell to) const {
  const int rotation = to.angle - from.angle;
  if (mode_ == WaveletSymMode::kOriginal || 2 * std::abs(rotation) <= kAngles) {
    return {rotation, to.distance - from.distance};
  }
  return {rotation > 0 ? rotation - kAngles : rotation + kAngles,
          distances_ - to.distance - from.distance};
}

}  // namespace symbench::detectors::wavelet_sym
