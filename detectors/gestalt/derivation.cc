#include "detectors/gestalt/derivation.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::gestalt {
namespace {

constexpr int kPanelPx = 512;
constexpr int kTitlePx = 28;

void AppendTree(const Levels& levels, int level, int index, std::string& text) {
  const Node& node = levels[level].nodes[index];
  const Gestalt& g = node.gestalt;
  const double period = 360.0 / g.periodicity;
  const double degrees = Degrees(g.orientation_rad);
  absl::StrAppendFormat(
      &text, "%*s%s at (%.1f, %.1f), scale %.1f, orientation %.1f, assessment %.3f\n",
      2 * (std::ssize(levels) - 1 - level), "", NameOf(levels[level].operation), g.position.x,
      g.position.y, g.scale_px, degrees - period * std::floor(degrees / period), g.assessment);
  for (const int part : node.parts) AppendTree(levels, level - 1, part, text);
}

cv::Rect2d Extent(const Level& primitives) {
  cv::Rect2d extent;
  for (const Node& node : primitives.nodes) {
    const Point reach(node.gestalt.scale_px, node.gestalt.scale_px);
    extent |= cv::Rect2d(node.gestalt.position - reach, node.gestalt.position + reach);
  }
  return extent;
}

void DrawWheel(const Gestalt& g, const cv::Rect2d& view, const cv::Scalar& colour, int thickness,
               cv::Mat3b& panel) {
  // Drawing takes coordinates in sixteenths of a pixel.
  constexpr int kFractionBits = 4;
  const double zoom = (kPanelPx << kFractionBits) / std::max(view.width, view.height);
  const Point hub = (g.position - view.tl()) * zoom;
  const double radius = g.scale_px / 2 * zoom;
  cv::circle(panel, hub, cvRound(radius), colour, thickness, cv::LINE_AA, kFractionBits);
  for (int i = 0; i < g.periodicity; ++i) {
    const Point rim = hub + radius * Direction(g.orientation_rad + 2 * kPi * i / g.periodicity);
    cv::line(panel, hub, rim, colour, thickness, cv::LINE_AA, kFractionBits);
  }
}

cv::Mat3b DrawLevel(const Level& level, const std::set<int>& marked, const cv::Rect2d& view) {
  cv::Mat3b panel(kPanelPx, kPanelPx, cv::Vec3b(255, 255, 255));
  // Most kept Gestalts are assessed near 1, and a high power tells those apart.
  for (const Node& node : std::views::reverse(level.nodes)) {
    DrawWheel(node.gestalt, view, cv::Scalar::all(230 - 150 * std::pow(node.gestalt.assessment, 8)),
              1, panel);
  }
  for (const int i : marked) DrawWheel(level.nodes[i].gestalt, view, {0, 30, 220}, 2, panel);
  cv::copyMakeBorder(panel, panel, kTitlePx, 2, 2, 2, cv::BORDER_CONSTANT, cv::Scalar::all(60));
  cv::putText(panel, absl::StrCat(NameOf(level.operation), "s: ", level.nodes.size()), {10, 20},
              cv::FONT_HERSHEY_SIMPLEX, 0.6, cv::Scalar::all(255), 1, cv::LINE_AA);
  return panel;
}

}  // namespace

std::string DescribeDerivation(const Levels& levels, int result) {
  std::string text;
  AppendTree(levels, std::ssize(levels) - 1, result, text);
  return text;
}

cv::Mat3b DrawDerivation(const Levels& levels, int result, cv::Size frame) {
  const cv::Rect2d view = frame.empty() ? Extent(levels[0]) : cv::Rect2d({}, cv::Size2d(frame));
  std::vector<cv::Mat> panels(levels.size());
  std::set<int> marked = {result};
  for (int level = std::ssize(levels) - 1; level >= 0; --level) {
    panels[level] = DrawLevel(levels[level], marked, view);
    std::set<int> parts;
    for (const int i : marked)
      parts.insert(levels[level].nodes[i].parts.begin(), levels[level].nodes[i].parts.end());
    marked = parts;
  }
  cv::Mat3b strip;
  cv::hconcat(panels, strip);
  return strip;
}

}  // namespace symbench::detectors::gestalt
