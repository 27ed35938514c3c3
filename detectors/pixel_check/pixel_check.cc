#include "detectors/pixel_check/pixel_check.h"

#include <algorithm>

#include "core/prediction.h"
#include "detectors/pixel_check/mirror_check.h"
#include "detectors/pixel_check/rotation_check.h"

namespace symbench::detectors::pixel_check {
namespace {

constexpr double kSameAngleRad = Radians(6);
// As shares of the image's longer side.
constexpr double kSameLine = 0.02;
constexpr double kSameProposal = 0.012;
constexpr double kSameCentre = 0.03;
// As a share of the smaller radius.
constexpr double kSameCircle = 0.25;

double LongerSide(const EdgePyramid& pyramid) {
  return std::max(pyramid.image_size.width, pyramid.image_size.height);
}

bool Overlap(const Segment& first, const Segment& second, double tolerance_px) {
  return AngleBetween(first, second) < kSameAngleRad &&
         std::min(Distance(Midpoint(first), second), Distance(Midpoint(second), first)) <
             tolerance_px;
}

}  // namespace

PixelCheck::PixelCheck(const cv::Mat& pixels, cv::Size size)
    : pyramid_(std::make_shared<EdgePyramid>(pixels, size)) {}

std::vector<Axis> PixelCheck::Axes(const std::vector<Axis>& proposed) const {
  const EdgePyramid& pyramid = *pyramid_;
  Prediction passed;
  for (const Axis& axis : proposed) {
    if (const auto checked = CheckAxis(pyramid, axis)) passed.axes.push_back(*checked);
  }
  SortByScore(passed);
  std::vector<Axis> distinct;
  for (const Axis& axis : passed.axes) {
    const auto better = std::ranges::find_if(distinct, [&](const Axis& kept) {
      return Overlap(axis.segment, kept.segment, kSameLine * LongerSide(pyramid));
    });
    if (better == distinct.end()) {
      distinct.push_back(axis);
    } else {
      better->depth = std::min(better->depth, axis.depth);
    }
  }
  return distinct;
}

std::vector<Centre> PixelCheck::Centres(const std::vector<Centre>& proposed) const {
  const EdgePyramid& pyramid = *pyramid_;
  Prediction passed;
  std::vector<Point> tried;
  for (const Centre& centre : proposed) {
    const Point point = centre.position;
    const auto near = [&](Point other) {
      return cv::norm(point - other) < kSameProposal * LongerSide(pyramid);
    };
    if (std::ranges::any_of(tried, near)) continue;
    tried.push_back(point);
    if (const auto checked = CheckCentre(pyramid, point)) {
      passed.centres.push_back(*checked);
      tried.push_back(checked->position);
    }
  }
  SortByScore(passed);
  std::vector<Centre> distinct;
  for (const Centre& centre : passed.centres) {
    const auto same = [&](const Centre& kept) {
      return cv::norm(centre.position - kept.position) <
             std::max(kSameCentre * LongerSide(pyramid),
                      kSameCircle * std::min(centre.radius_px, kept.radius_px));
    };
    if (std::ranges::none_of(distinct, same)) distinct.push_back(centre);
  }
  return distinct;
}

}  // namespace symbench::detectors::pixel_check
