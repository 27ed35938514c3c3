#include "human_studies/semantic/view.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/prediction.h"
#include "core/status_macros.h"
#include "io/geometry_columns.h"

namespace symbench::human_studies::semantic {
namespace {

constexpr int kMaxSidePx = 1333;

cv::Rect2d Around(Point centre, double width, double height) {
  return {centre.x - width / 2, centre.y - height / 2, width, height};
}

// From edge to edge, where Frame goes from centre to centre of the outermost pixels.
cv::Rect2d Extent(cv::Size size) { return {Point(-0.5, -0.5), cv::Size2d(size)}; }

// Of the rectangles about `centre` whose sides run along and across `across`, the largest in the
// image. No side is under two pixels.
cv::Size2d LargestAbout(Point centre, Point across, cv::Size size) {
  constexpr int kSteps = 256;
  const double room_x = std::min(centre.x + 0.5, size.width - 0.5 - centre.x);
  const double room_y = std::min(centre.y + 0.5, size.height - 0.5 - centre.y);
  const double c = std::max(std::abs(across.x), 1e-12);
  const double s = std::max(std::abs(across.y), 1e-12);
  const double longest = std::min(room_x / s, room_y / c) * (1 - 1e-6);
  cv::Size2d best(0, 0);
  for (int step = 1; step <= kSteps; ++step) {
    const double half = longest * step / kSteps;
    const cv::Size2d halves(std::min((room_x - half * s) / c, (room_y - half * c) / s), half);
    if (halves.area() > best.area()) best = halves;
  }
  return {std::max(2.0, 2 * best.width), std::max(2.0, 2 * best.height)};
}

}  // namespace

Segment CentreLine(cv::Size size) {
  const double x = (size.width - 1) / 2.0;
  return {{x, -0.5}, {x, size.height - 0.5}};
}

Point CentreOf(const cv::Rect2d& box) { return (box.tl() + box.br()) / 2; }

absl::StatusOr<View> View::Make(const io::Image& image, const Segment& axis, double width_px) {
  View view;
  view.size_ = image.size();
  view.pivot_ = Midpoint(axis);
  Point along = (axis.b - axis.a) / Length(axis);
  if (along.y < 0 || (along.y == 0 && along.x < 0)) along = -along;
  view.across_ = {along.y, -along.x};
  const Point reach = (cv::norm(view.pivot_) + view.size_.width + view.size_.height) * along;
  const std::optional<Segment> chord =
      Length(axis) > 0 ? Clip({view.pivot_ - reach, view.pivot_ + reach}, Extent(view.size_))
                       : std::nullopt;
  if (!chord) {
    return absl::InvalidArgumentError(absl::StrCat("the axis ", io::SegmentCells(axis),
                                                   " is not a line through the image, which is ",
                                                   view.size_.width, "x", view.size_.height));
  }
  if (width_px > 0) {
    view.window_ = view.balanced_ = Around(view.pivot_, width_px, Length(axis));
  } else {
    view.window_ = view.ToView(Extent(view.size_));
    const cv::Size2d largest = LargestAbout(Midpoint(*chord), view.across_, view.size_);
    view.balanced_ = Around(view.ToView(Midpoint(*chord)), largest.width, largest.height);
  }
  view.key_ = Sha256Of({image.Hash(), io::SegmentCells(axis), io::CsvNumber(width_px)});
  ASSIGN_OR_RETURN(const cv::Mat pixels, image.Pixels());
  const cv::Mat reduced = Reduce(pixels, kMaxSidePx);
  if (reduced.channels() == 3) {
    view.pixels_ = reduced;
  } else {
    cv::cvtColor(reduced, view.pixels_, cv::COLOR_GRAY2BGR);
  }
  return view;
}

Point View::ToView(Point in_image) const {
  const Point offset = in_image - pivot_;
  return pivot_ + Point(across_.dot(offset), across_.cross(offset));
}

Point View::ToImage(Point in_view) const {
  const Point offset = in_view - pivot_;
  return pivot_ + offset.x * across_ + offset.y * Point(-across_.y, across_.x);
}

cv::Rect2d View::ToView(const cv::Rect2d& in_image) const {
  const double c = std::abs(across_.x);
  const double s = std::abs(across_.y);
  return Around(ToView(CentreOf(in_image)), c * in_image.width + s * in_image.height,
                s * in_image.width + c * in_image.height);
}

bool View::InImage(const cv::Rect2d& box) const {
  const double slack = 0.02 * std::max(size_.width, size_.height);
  const cv::Rect2d bounds =
      Around(CentreOf(Extent(size_)), size_.width + slack, size_.height + slack);
  const std::array corners = {box.tl(), box.br(), Point(box.x, box.br().y),
                              Point(box.br().x, box.y)};
  return std::ranges::all_of(corners,
                             [&](Point corner) { return bounds.contains(ToImage(corner)); });
}

cv::Mat3b View::Crop(const cv::Rect2d& box, cv::Size size) const {
  // Sampling as finely as the pixels lie, and then averaging, avoids aliasing.
  const double scale = 1.0 * pixels_.cols / size_.width;
  const auto samples = [&](double side_px, int minimum) {
    return std::max(minimum, cvRound(std::min(scale * side_px, 2.0 * kMaxSidePx)));
  };
  const cv::Size fine(samples(box.width, size.width), samples(box.height, size.height));
  const auto source = [&](double x, double y) {
    const Point within((x + 0.5) * box.width / fine.width, (y + 0.5) * box.height / fine.height);
    return Rescale(ToImage(box.tl() + within), size_, pixels_.size());
  };
  const Point origin = source(0, 0);
  const Point right = source(1, 0) - origin;
  const Point down = source(0, 1) - origin;
  cv::Mat3b crop;
  cv::warpAffine(pixels_, crop, cv::Matx23d(right.x, down.x, origin.x, right.y, down.y, origin.y),
                 fine, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  if (fine != size) cv::resize(crop, crop, size, 0, 0, cv::INTER_AREA);
  return crop;
}

}  // namespace symbench::human_studies::semantic
