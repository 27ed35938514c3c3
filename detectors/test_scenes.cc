#include "detectors/test_scenes.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/random.h"
#include "opencv2/imgcodecs.hpp"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors {
namespace {

// Small triangles that cover most of the image. Each pixel shows the point `source` of them.
cv::Mat FoldedTriangles(cv::Size size, int seed, const std::function<Point(Point)>& source) {
  Random random(seed, "triangles");
  cv::Mat3b triangles(size, cv::Vec3b::all(128));
  const int reach = std::max(size.width, size.height) / 12;
  for (int i = 0; i < 400; ++i) {
    const cv::Point middle{random.Integer(0, size.width), random.Integer(0, size.height)};
    std::vector<cv::Point> corners(3, middle);
    for (cv::Point& corner : corners) {
      corner += cv::Point{random.Integer(-reach, reach), random.Integer(-reach, reach)};
    }
    const cv::Scalar colour{random.Uniform(0, 255), random.Uniform(0, 255), random.Uniform(0, 255)};
    cv::fillConvexPoly(triangles, corners, colour, cv::LINE_AA);
  }
  cv::Mat_<cv::Point2f> sources(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) sources(y, x) = source(Point(x, y));
  }
  cv::Mat image;
  cv::remap(triangles, image, sources, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_CONSTANT,
            cv::Scalar::all(128));
  return image;
}

}  // namespace

Segment LineThrough(Point point, double degrees) {
  const Point along = 10'000 * Direction(Radians(degrees));
  return {point - along, point + along};
}

cv::Mat Noise(cv::Size size, int seed) {
  cv::Mat3b noise(size);
  cv::RNG(seed + 1).fill(noise, cv::RNG::UNIFORM, 0, 256);
  return noise;
}

cv::Mat MirroredScene(cv::Size size, const Segment& line, int seed) {
  const Point normal = Direction(Orientation(line) + kPi / 2);
  return FoldedTriangles(
      size, seed, [&](Point p) { return p - 2 * std::max(0.0, normal.dot(p - line.a)) * normal; });
}

cv::Mat RosetteScene(cv::Size size, const Centre& centre, int seed) {
  return FoldedTriangles(size, seed, [&](Point p) {
    const Point spoke = p - centre.position;
    if (cv::norm(spoke) > centre.radius_px) return Point(-10, -10);
    const double angle = std::remainder(std::atan2(spoke.y, spoke.x), 2 * kPi / centre.order);
    return centre.position + cv::norm(spoke) * Direction(angle);
  });
}

cv::Mat Flipped(const cv::Mat& image) {
  cv::Mat flipped;
  cv::flip(image, flipped, 1);
  return flipped;
}

Segment Flipped(const Segment& segment, cv::Size size) {
  return {{size.width - 1 - segment.a.x, segment.a.y}, {size.width - 1 - segment.b.x, segment.b.y}};
}

std::vector<cv::Mat> DegradedCopies(const cv::Mat& image) {
  cv::Mat grey;
  cv::cvtColor(image, grey, cv::COLOR_BGR2GRAY);
  cv::Mat equal_channels;
  cv::cvtColor(grey, equal_channels, cv::COLOR_GRAY2BGR);
  std::vector<uint8_t> jpeg;
  cv::imencode(".jpg", image, jpeg, {cv::IMWRITE_JPEG_QUALITY, 75});
  return {grey, equal_channels, cv::imdecode(jpeg, cv::IMREAD_COLOR)};
}

testing::Matcher<const Axis&> LiesAlong(const Segment& line, double tolerance_px) {
  const Segment endless = LineThrough(Midpoint(line), Degrees(Orientation(line)));
  return testing::ResultOf(
      "the distance of its farther end from the line",
      [endless](const Axis& axis) {
        return std::max(Distance(axis.segment.a, endless), Distance(axis.segment.b, endless));
      },
      testing::Le(tolerance_px));
}

}  // namespace symbench::detectors
