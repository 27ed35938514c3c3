#include "detectors/gestalt/readout.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "opencv2/core.hpp"

namespace symbench::detectors::gestalt {
namespace {

constexpr float kMinMapPeak = 0.05;

double Heat(const Gestalt& g, double squared_distance) {
  return std::exp(-8 * squared_distance / (g.scale_px * g.scale_px));
}

cv::Mat1f HeatMap(const Level& top, cv::Size size) {
  cv::Mat1f map = cv::Mat1f::zeros(size);
  std::vector<float> profile;
  for (const Node& node : top.nodes) {
    // One scale is four deviations, where a bump has fallen to 0.0003.
    const Gestalt& g = node.gestalt;
    const Point reach(g.scale_px, g.scale_px);
    const cv::Rect window =
        cv::Rect2d(g.position - reach, g.position + reach) & cv::Rect2d({}, cv::Size2d(size));
    const cv::Rect inside = window & cv::Rect({}, size);
    profile.resize(inside.width);
    for (int x = 0; x < inside.width; ++x)
      profile[x] = Heat(g, std::pow(inside.x + x - g.position.x, 2));
    for (int y = inside.y; y < inside.br().y; ++y) {
      const float weight = g.assessment * Heat(g, std::pow(y - g.position.y, 2));
      float* const row = map[y] + inside.x;
      for (int x = 0; x < inside.width; ++x) row[x] += weight * profile[x];
    }
  }
  const float peak = cv::norm(map, cv::NORM_INF);
  // Multiplying by the reciprocal could leave the peak just over 1.
  if (peak > 0) {
    for (float& value : std::span(map[0], map.total())) value /= peak;
  }
  return map;
}

// On a plateau, the first pixel in reading order.
bool IsPeak(const cv::Mat1f& map, int y, int x) {
  for (const cv::Point step : {cv::Point(1, 0), {-1, 1}, {0, 1}, {1, 1}}) {
    const cv::Rect frame({}, map.size());
    const cv::Point here(x, y);
    if (frame.contains(here + step) && map(here + step) > map(here)) return false;
    if (frame.contains(here - step) && map(here - step) >= map(here)) return false;
  }
  return true;
}

std::vector<Centre> MapPeaks(const cv::Mat1f& map) {
  std::vector<Centre> peaks;
  for (int y = 0; y < map.rows; ++y) {
    const float* const row = map[y];
    for (int x = 0; x < map.cols; ++x) {
      if (row[x] < kMinMapPeak || (x > 0 && row[x - 1] >= row[x])) continue;
      if (x + 1 < map.cols && row[x + 1] > row[x]) continue;
      if (IsPeak(map, y, x)) peaks.push_back({.position = Point(x, y), .score = row[x]});
    }
  }
  return peaks;
}

// A peak takes its radius and order from the Gestalt that adds most to it.
void Describe(const Level& top, Centre& peak) {
  const auto share = [&](const Node& node) {
    const Point offset = node.gestalt.position - peak.position;
    return node.gestalt.assessment * Heat(node.gestalt, offset.dot(offset));
  };
  const Gestalt& source = std::ranges::max_element(top.nodes, {}, share)->gestalt;
  peak.radius_px = source.scale_px / 2;
  if (top.operation == Operation::kRotation) peak.order = source.periodicity;
}

Segment LineOf(const Gestalt& g) {
  const Point half = Direction(g.orientation_rad) * g.scale_px / 2;
  return {g.position - half, g.position + half};
}

bool RepeatsAxis(const Gestalt& g, const Gestalt& better) {
  const double near = 0.2 * better.scale_px;
  if (better.periodicity != 2) return cv::norm(g.position - better.position) < near;
  return AngleBetween(LineOf(g), LineOf(better)) < Radians(15) &&
         Distance(g.position, LineOf(better)) < near;
}

std::vector<Axis> Axes(const Level& top, cv::Size size, int max_results) {
  std::vector<Axis> axes;
  if (top.operation == Operation::kRotation) return axes;
  for (const int result : DistinctResults(top, max_results)) {
    const Gestalt& g = top.nodes[result].gestalt;
    if (const auto line = Clip(LineOf(g), Frame(size))) axes.push_back({*line, g.assessment});
  }
  return axes;
}

}  // namespace

std::vector<int> DistinctResults(const Level& top, int max_results) {
  std::vector<int> results;
  for (int i = 0; i < std::ssize(top.nodes) && std::ssize(results) < max_results; ++i) {
    const auto repeated = [&](int better) {
      return RepeatsAxis(top.nodes[i].gestalt, top.nodes[better].gestalt);
    };
    if (std::ranges::none_of(results, repeated)) results.push_back(i);
  }
  return results;
}

Prediction ReadOut(const Level& top, cv::Size size, int max_results) {
  Prediction prediction{.centre_map = HeatMap(top, size), .axes = Axes(top, size, max_results)};
  prediction.centres = MapPeaks(prediction.centre_map);
  SortByScore(prediction);
  prediction.centres.resize(std::min<size_t>(max_results, prediction.centres.size()));
  for (Centre& peak : prediction.centres) Describe(top, peak);
  return prediction;
}

}  // namespace symbench::detectors::gestalt
