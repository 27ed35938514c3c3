#include "detectors/gestalt/regions.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/prediction.h"
#include "core/primitive.h"
#include "opencv2/features2d.hpp"

namespace symbench::detectors::gestalt {
namespace {

Primitive EllipseOf(const std::vector<cv::Point>& region) {
  Point centre;
  for (const cv::Point pixel : region) centre += Point(pixel);
  centre /= static_cast<double>(region.size());
  // As a complex number, the mean squared offset points at twice the long axis's angle.
  Point squared;
  double spread = 0;
  for (const cv::Point pixel : region) {
    const Point d = Point(pixel) - centre;
    squared += Point(d.x * d.x - d.y * d.y, 2 * d.x * d.y);
    spread += d.dot(d);
  }
  const double long_variance = (spread + cv::norm(squared)) / (2.0 * region.size());
  return {centre, 4 * std::sqrt(long_variance), std::atan2(squared.y, squared.x) / 2,
          std::min(1.0, std::sqrt(cv::norm(squared) / spread))};
}

// Nested regions often differ by a few pixels, and would confirm one another's reflections.
bool RepeatsRegion(const Primitive& a, const Primitive& b) {
  return cv::norm(a.position - b.position) < 0.15 * b.scale_px &&
         std::abs(std::log(a.scale_px / b.scale_px)) < 0.3;
}

}  // namespace

std::vector<Primitive> FindRegions(const cv::Mat1b& grey) {
  const cv::Mat1b small = Reduce(grey, kRegionSidePx);
  if (std::min(small.rows, small.cols) < 3) return {};
  std::vector<std::vector<cv::Point>> regions;
  std::vector<cv::Rect> boxes;
  cv::MSER::create(/*delta=*/3, /*min_area=*/20, /*max_area=*/small.total() / 8,
                   /*max_variation=*/0.5)
      ->detectRegions(small, regions, boxes);
  std::ranges::stable_sort(regions, std::greater(), &std::vector<cv::Point>::size);

  std::vector<Primitive> primitives;
  for (const std::vector<cv::Point>& region : regions) {
    const Primitive next = EllipseOf(region);
    if (std::ranges::any_of(primitives,
                            [&](const Primitive& kept) { return RepeatsRegion(next, kept); }))
      continue;
    primitives.push_back(next);
    if (primitives.size() == kMaxRegions) break;
  }
  return Rescaled(std::move(primitives), small.size(), grey.size());
}

}  // namespace symbench::detectors::gestalt
