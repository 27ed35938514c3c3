// Segments, axes, centres and boxes in the plane of an image.
//
// Everywhere in symbench, coordinates are pixels of the image as a viewer shows it: centres at
// integers from 0, x to the right, y down. An angle t is the direction (cos t, sin t) in that
// frame, so angles grow clockwise on screen.

#pragma once

#include <numbers>
#include <optional>

#include "opencv2/core/types.hpp"

namespace symbench {

using Point = cv::Point2d;

inline constexpr double kPi = std::numbers::pi;
constexpr double Radians(double degrees) { return degrees * kPi / 180; }
constexpr double Degrees(double radians) { return radians * 180 / kPi; }

// The order of the two ends means nothing.
struct Segment {
  Point a{};
  Point b{};

  friend bool operator==(const Segment&, const Segment&) = default;
};

// A detected mirror axis. The score is the detector's own; higher is better.
struct Axis {
  Segment segment{};
  double score = 1;
  int depth = 0;        // How deep in a hierarchy of parts it was found; 0 for the whole image.
  double width_px = 0;  // Of the mirrored region, both sides together; 0 if unknown.

  friend bool operator==(const Axis&, const Axis&) = default;
};

// A centre of rotational symmetry, detected or true.
struct Centre {
  Point position{};
  double radius_px = 0;  // 0 if unknown.
  int order = 0;         // 0 if unknown or continuous.
  double score = 1;

  friend bool operator==(const Centre&, const Centre&) = default;
};

// A rectangle rotated about its centre.
struct Box {
  Point centre{};
  double width_px = 0;
  double height_px = 0;
  double rotation_deg = 0;
};

// Which midline of a box is meant, before the box is rotated.
enum class Midline { kVertical, kHorizontal };

// The midline of a box, rounded exactly as in PIX2PER's scorer. WF1 truncates the ends, so their
// last bit matters: the direct formula moves 4 of that set's 2,452 axes by a pixel.
Segment MidlineOf(const Box& box, Midline midline);

// The unit vector at `angle_rad`.
Point Direction(double angle_rad);

Point Midpoint(const Segment& segment);
double Length(const Segment& segment);

// The direction of the undirected line, in [0, pi): 0 is horizontal and pi/2 vertical.
double Orientation(const Segment& segment);

// The angle between two undirected lines, in [0, pi/2].
double AngleBetween(const Segment& first, const Segment& second);

// The distance from a point to the nearest point of a segment.
double Distance(Point point, const Segment& segment);

// The part of a segment inside a rectangle, edges included, or nothing if it lies outside.
std::optional<Segment> Clip(const Segment& segment, const cv::Rect2d& bounds);

// The rectangle through the centres of an image's outermost pixels.
cv::Rect2d Frame(cv::Size size);

// The point where two segments meet, ends included. Parallel segments never meet.
std::optional<Point> Crossing(const Segment& first, const Segment& second);

// Where a point of an image of size `from` lies once the image is resized to `to`.
Point Rescale(Point point, cv::Size from, cv::Size to);

// A point within a pixel or so of the image, moved onto its outermost pixels; any other as it is.
// Labelling tools put the border at the width and the height, which are just outside Frame.
Point OntoBorder(Point point, cv::Size size);

// A segment that runs just outside the image, moved onto the border; any other as it is.
Segment OntoBorder(const Segment& segment, cv::Size size);

}  // namespace symbench
