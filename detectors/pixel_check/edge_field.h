// Colour gradients at three sizes: what the checks compare with their mirrored or rotated copies.

#pragma once

#include <vector>

#include "Eigen/Core"
#include "core/geometry.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::pixel_check {

// The slopes of L, a and b (and a 0) along two directions. Its squared length is near 1 on a clear
// edge, whatever the contrast, and near 0 on a plain ground.
struct Edge {
  Eigen::Vector4f first = Eigen::Vector4f::Zero();
  Eigen::Vector4f second = Eigen::Vector4f::Zero();

  // From slopes along x and y, those along the unit vector and along it rotated by a right angle.
  Edge In(Point unit) const {
    const auto x = static_cast<float>(unit.x);
    const auto y = static_cast<float>(unit.y);
    return {x * first + y * second, x * second - y * first};
  }
};

class EdgeField {
 public:
  // Of an 8-bit grey or BGR image, reduced to at most `side_px`.
  EdgeField(const cv::Mat& image, int side_px);

  cv::Size size() const { return size_; }

  // Whether At may be asked for this point.
  bool Holds(Point p) const {
    return p.x >= 0 && p.y >= 0 && p.x < size_.width - 1 && p.y < size_.height - 1;
  }

  // Along x and y, interpolated bilinearly.
  Edge At(Point p) const {
    const int x = static_cast<int>(p.x);
    const int y = static_cast<int>(p.y);
    const auto right = static_cast<float>(p.x - x);
    const auto down = static_cast<float>(p.y - y);
    const Edge* above = &edges_[y * size_.width + x];
    const Edge* below = above + size_.width;
    const auto blend = [&](Eigen::Vector4f Edge::* part) -> Eigen::Vector4f {
      return (1 - down) * ((1 - right) * above[0].*part + right * above[1].*part) +
             down * ((1 - right) * below[0].*part + right * below[1].*part);
    };
    return {blend(&Edge::first), blend(&Edge::second)};
  }

 private:
  cv::Size size_;
  std::vector<Edge> edges_;
};

struct EdgePyramid {
  EdgePyramid(const cv::Mat& image, cv::Size size);

  cv::Size image_size;  // In which proposals and results are given.
  // With longer sides of 64, 128 and 256 pixels, as far as the image is that large.
  std::vector<EdgeField> levels;
};

// The checks take samples this far apart, in pixels of a level.
inline constexpr double kStepPx = 1.5;

// The run of neighbouring values with the greatest sum, from `first` to `last` included.
struct Run {
  int first = 0;
  int last = 0;
  double sum = 0;  // 0 if no value is positive.
};
Run BestRun(const std::vector<float>& values);

// The run less the stretch at each end that adds under 2 % to its sum, which it keeps. Blur and
// smooth ground add that little.
Run WithoutTails(const std::vector<float>& values, Run run);

}  // namespace symbench::detectors::pixel_check
