#include "learning/targets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <vector>

#include "metrics/heatmap/truth_mask.h"
#include "metrics/wf1.h"
#include "opencv2/imgproc.hpp"

namespace symbench::learning {
namespace {

// EquiSym spreads each label over 5x5 pixels.
constexpr int kSpreadPx = 5;

// The deviation of the blur, as in the authors' loaders. The window of 5 or 11 pixels cuts it
// short.
constexpr double kBlurSigmaPx = 4;

cv::Mat1f DistanceToLabels(const Truth& truth, Symmetry symmetry) {
  cv::Mat1f distance;
  cv::distanceTransform(metrics::TruthMask(truth, symmetry) == 0, distance, cv::DIST_L2,
                        cv::DIST_MASK_PRECISE);
  return distance;
}

cv::Mat1f Blurred(const Truth& truth, Symmetry symmetry) {
  const int side = symmetry == Symmetry::kReflection ? 5 : 11;
  cv::Mat1f map;
  metrics::TruthMask(truth, symmetry).convertTo(map, CV_32F, 1.0 / 255);
  cv::GaussianBlur(map, map, {side, side}, kBlurSigmaPx);
  return map;
}

cv::Mat1f DrawWeights(const Recipe& recipe, const Truth& truth) {
  const Symmetry symmetry = recipe.architecture.symmetry;
  const double radius = recipe.band_px / 2.0;
  cv::Mat1f map;
  switch (recipe.target) {
    case Target::kBand:
      if (symmetry == Symmetry::kReflection)
        return metrics::TruthWeights(truth, {.thickness_px = recipe.band_px});
      cv::threshold(DistanceToLabels(truth, symmetry), map, radius, 1, cv::THRESH_BINARY_INV);
      return map;
    case Target::kGaussian:
      cv::pow(cv::min(cv::Mat(DistanceToLabels(truth, symmetry) / radius), 10), 2, map);
      cv::exp(-0.5 * map, map);
      return map;
    case Target::kClipped:
      // For axes, the value on a lone vertical line.
      cv::min(Blurred(truth, symmetry), symmetry == Symmetry::kReflection ? 0.21260943 : 0.01, map);
      return map;
    case Target::kBlurred:
      break;
  }
  return Blurred(truth, symmetry);
}

// Eight classes of 22.5 degrees, numbered as targets.h says.
int OrientationClass(Point along) {
  return 1 + ((cvRound(std::atan2(-along.y, along.x) / Radians(22.5)) + 3) & 7);
}

// The orders are those that occur in DENDI; any other counts as 2.
int OrderClass(int order) {
  constexpr std::array kOrders = {0,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                  11, 12, 14, 16, 17, 20, 22, 26, 28, 29};
  const auto* found = std::ranges::find(kOrders, order);
  return 2 + (found == kOrders.end() ? 1 : static_cast<int>(found - kOrders.begin()));
}

Point Map(const cv::Matx23d& transform, Point point) {
  return transform * cv::Vec3d(point.x, point.y, 1);
}

void DrawEllipseClasses(const Truth& truth, const cv::Matx23d& to_window, cv::Mat1f& classes) {
  std::vector<Box> ellipses = truth.ellipses;
  std::ranges::stable_sort(ellipses, std::greater(),
                           [](const Box& box) { return box.width_px * box.height_px; });
  for (const Box& ellipse : ellipses) {
    cv::Mat1b inside;
    cv::warpAffine(
        metrics::TruthMask({.size = truth.size, .ellipses = {ellipse}}, Symmetry::kReflection),
        inside, to_window, classes.size(), cv::INTER_NEAREST);
    std::vector<cv::Point> pixels;
    cv::findNonZero(inside, pixels);
    const Point centre = Map(to_window, ellipse.centre);
    for (const cv::Point pixel : pixels) classes(pixel) = OrientationClass(Point(pixel) - centre);
  }
}

}  // namespace

cv::Mat2f DrawTargets(const Recipe& recipe, const Truth& truth) {
  const cv::Mat1f weight = DrawWeights(recipe, truth);
  cv::Mat1f target = weight.clone();
  if (recipe.target == Target::kBand) target.setTo(1, weight > 0);
  cv::Mat2f both;
  cv::merge(std::vector<cv::Mat>{target, weight}, both);
  return both;
}

cv::Mat1f DrawClasses(Symmetry symmetry, const Truth& truth, const cv::Matx23d& to_window,
                      cv::Size window) {
  cv::Mat1f classes(window, 0);
  if (symmetry == Symmetry::kRotation) {
    for (const Centre& centre : truth.centres) {
      const cv::Point corner = cv::Point(Map(to_window, centre.position)) - cv::Point(2, 2);
      cv::rectangle(classes, cv::Rect(corner, cv::Size(kSpreadPx, kSpreadPx)),
                    OrderClass(centre.order), cv::FILLED);
    }
    return classes;
  }
  DrawEllipseClasses(truth, to_window, classes);
  for (const TrueAxis& axis : truth.axes) {
    const Point a = Map(to_window, axis.segment.a);
    const Point b = Map(to_window, axis.segment.b);
    // OpenCV draws an even thickness one pixel wider.
    cv::line(classes, a, b, OrientationClass(b - a), kSpreadPx - 1);
  }
  return classes;
}

}  // namespace symbench::learning
