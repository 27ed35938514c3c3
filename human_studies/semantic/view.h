// A picture turned so that one axis is upright, which is where the semantic model reasons.
//
// The turn is about the axis's midpoint, by at most a right angle. So for an upright axis the
// view's coordinates are the picture's own.

#pragma once

#include <opencv2/core.hpp>
#include <string>

#include "absl/status/statusor.h"
#include "core/geometry.h"
#include "io/picture.h"

namespace symbench {

// The upright line through the middle of a picture, from edge to edge.
Segment CentreLine(cv::Size size);

Point CentreOf(const cv::Rect2d& box);

class View {
 public:
  // With a width it shows the region of that width along the axis, and with 0 the whole picture.
  // An axis of no length, or whose line misses the picture, is an error.
  static absl::StatusOr<View> Make(const Picture& picture, const Segment& axis,
                                   double width_px = 0);

  // A hash of the picture and the geometry.
  const std::string& key() const { return key_; }

  // The axis is the line x = axis_x.
  double axis_x() const { return pivot_.x; }

  // All that it shows.
  const cv::Rect2d& window() const { return window_; }

  // What is compared across the axis: the region, or else the largest rectangle in the picture
  // that is centred on the axis.
  const cv::Rect2d& balanced() const { return balanced_; }

  Point ToView(Point in_picture) const;
  Point ToPicture(Point in_view) const;

  // The upright rectangle around a turned one.
  cv::Rect2d ToView(const cv::Rect2d& in_picture) const;

  // Whether a rectangle of the view lies in the picture, give or take 1 % of its size.
  bool InPicture(const cv::Rect2d& box) const;

  // A rectangle of the view at this size. Beyond the picture its edge is repeated.
  cv::Mat3b Crop(const cv::Rect2d& box, cv::Size size) const;

 private:
  View() = default;

  std::string key_;
  cv::Size size_;
  cv::Mat3b pixels_;  // Reduced, if the picture is large.
  Point pivot_;
  Point across_;  // The direction in the picture of the view's x axis.
  cv::Rect2d window_;
  cv::Rect2d balanced_;
};

}  // namespace symbench
