#include "core/geometry.h"

#include <algorithm>
#include <cmath>

#include "opencv2/imgproc.hpp"

namespace symbench {

Segment MidlineOf(const Box& box, Midline midline) {
  const cv::Matx23d rotation = cv::getRotationMatrix2D_(box.centre, -box.rotation_deg, 1);
  const auto corner = [&](double side_x, double side_y) {
    const double x = box.centre.x + side_x * box.width_px / 2;
    const double y = box.centre.y + side_y * box.height_px / 2;
    return Point(rotation(0, 0) * x + rotation(0, 1) * y + rotation(0, 2),
                 rotation(1, 0) * x + rotation(1, 1) * y + rotation(1, 2));
  };
  if (midline == Midline::kVertical) {
    return {(corner(-1, -1) + corner(1, -1)) / 2, (corner(1, 1) + corner(-1, 1)) / 2};
  }
  return {(corner(-1, -1) + corner(-1, 1)) / 2, (corner(1, -1) + corner(1, 1)) / 2};
}

Point Direction(double angle_rad) { return {std::cos(angle_rad), std::sin(angle_rad)}; }

Point Midpoint(const Segment& segment) { return (segment.a + segment.b) / 2; }

double Length(const Segment& segment) { return cv::norm(segment.b - segment.a); }

double Orientation(const Segment& segment) {
  const Point along = segment.b - segment.a;
  return std::fmod(std::atan2(along.y, along.x) + kPi, kPi);
}

double AngleBetween(const Segment& first, const Segment& second) {
  const Point u = first.b - first.a;
  const Point v = second.b - second.a;
  return std::atan2(std::abs(u.cross(v)), std::abs(u.dot(v)));
}

double Distance(Point point, const Segment& segment) {
  const Point along = segment.b - segment.a;
  const double squared = along.dot(along);
  const double t = squared > 0 ? std::clamp((point - segment.a).dot(along) / squared, 0., 1.) : 0;
  return cv::norm(segment.a + t * along - point);
}

std::optional<Segment> Clip(const Segment& segment, const cv::Rect2d& bounds) {
  const Point along = segment.b - segment.a;
  double enter = 0;
  double leave = 1;
  const auto narrow = [&](double start, double step, double low, double high) {
    if (step == 0) return start >= low && start <= high;
    const double to_low = (low - start) / step;
    const double to_high = (high - start) / step;
    enter = std::max(enter, std::min(to_low, to_high));
    leave = std::min(leave, std::max(to_low, to_high));
    return enter <= leave;
  };
  const Point far = bounds.br();
  if (!narrow(segment.a.x, along.x, bounds.x, far.x) ||
      !narrow(segment.a.y, along.y, bounds.y, far.y)) {
    return std::nullopt;
  }
  const auto inside = [&](Point p) {
    return Point(std::clamp(p.x, bounds.x, far.x), std::clamp(p.y, bounds.y, far.y));
  };
  return Segment{inside(segment.a + enter * along),
                 inside(leave == 1 ? segment.b : segment.a + leave * along)};
}

cv::Rect2d Frame(cv::Size size) { return {0, 0, size.width - 1.0, size.height - 1.0}; }

std::optional<Point> Crossing(const Segment& first, const Segment& second) {
  const Point u = first.b - first.a;
  const Point v = second.b - second.a;
  const double area = u.cross(v);
  if (area == 0) return std::nullopt;
  const double s = (second.a - first.a).cross(v) / area;
  const double t = (second.a - first.a).cross(u) / area;
  if (s < 0 || s > 1 || t < 0 || t > 1) return std::nullopt;
  return first.a + s * u;
}

Point Rescale(Point point, cv::Size from, cv::Size to) {
  if (from == to) return point;
  return {(point.x + 0.5) * to.width / from.width - 0.5,
          (point.y + 0.5) * to.height / from.height - 0.5};
}

Point OntoBorder(Point point, cv::Size size) {
  const auto onto = [](double value, double last) {
    const double inside = std::clamp(value, 0.0, last);
    return std::abs(value - inside) <= 1 ? inside : value;
  };
  return {onto(point.x, size.width - 1), onto(point.y, size.height - 1)};
}

Segment OntoBorder(const Segment& segment, cv::Size size) {
  const std::optional<Segment> inside = Clip(segment, Frame(size));
  if (inside && inside->a != inside->b) return segment;
  return {OntoBorder(segment.a, size), OntoBorder(segment.b, size)};
}

}  // namespace symbench
