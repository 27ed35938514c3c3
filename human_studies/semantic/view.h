// An image rotated so that one axis is vertical, which is where the semantic model reasons.
//
// The rotation is about the axis's midpoint, by at most a right angle. So for a vertical axis the
// view's coordinates are the image's own.

#pragma once

#include <opencv2/core.hpp>
#include <string>

#include "absl/status/statusor.h"
#include "core/geometry.h"
#include "io/image.h"

namespace symbench::human_studies::semantic {

// The vertical line through the middle of an image, from edge to edge.
Segment CentreLine(cv::Size size);

Point CentreOf(const cv::Rect2d& box);

class View {
 public:
  // With a width it shows the region of that width along the axis, and with 0 the whole image.
  // An axis of no length, or whose line misses the image, is an error.
  static absl::StatusOr<View> Make(const io::Image& image, const Segment& axis,
                                   double width_px = 0);

  // A hash of the image and the geometry.
  const std::string& key() const { return key_; }

  // The axis is the line x = axis_x.
  double axis_x() const { return pivot_.x; }

  // All that it shows.
  const cv::Rect2d& window() const { return window_; }

  // What is compared across the axis: the region, or else the largest rectangle in the image
  // that is centred on the axis.
  const cv::Rect2d& balanced() const { return balanced_; }

  Point ToView(Point in_image) const;
  Point ToImage(Point in_view) const;

  // The vertical rectangle around a rotated one.
  cv::Rect2d ToView(const cv::Rect2d& in_image) const;

  // Whether a rectangle of the view lies in the image, give or take 1 % of its size.
  bool InImage(const cv::Rect2d& box) const;

  // A rectangle of the view at this size. Beyond the image its edge is repeated.
  cv::Mat3b Crop(const cv::Rect2d& box, cv::Size size) const;

 private:
  View() = default;

  std::string key_;
  cv::Size size_;
  cv::Mat3b pixels_;  // Reduced, if the image is large.
  Point pivot_;
  Point across_;  // The direction in the image of the view's x axis.
  cv::Rect2d window_;
  cv::Rect2d balanced_;
};

}  // namespace symbench::human_studies::semantic
