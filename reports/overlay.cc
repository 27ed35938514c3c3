#include "reports/overlay.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/band.h"
#include "opencv2/imgproc.hpp"

namespace symbench::reports {
namespace {

constexpr uint32_t kCentreColour = 0x00E5FF;
constexpr uint32_t kOutlineColour = 0x202020;

// Drawing takes coordinates in sixteenths of a pixel.
constexpr int kFractionBits = 4;
cv::Point FixedPoint(Point point) { return point * (1 << kFractionBits); }

// Moves each pixel toward the colour by `opacity` times the map's value there.
void Tint(cv::Mat3b& canvas, const cv::Mat1f& map, uint32_t rgb, double opacity) {
  if (map.empty()) return;
  cv::Mat1f weight;
  cv::resize(map, weight, canvas.size(), 0, 0, cv::INTER_AREA);
  weight *= opacity;
  const cv::Mat paint(canvas.size(), CV_8UC3, Bgr(rgb));
  cv::blendLinear(paint, canvas, weight, cv::Mat1f(1 - weight), canvas);
}

// Calls `draw` with a colour and a thickness, first for a dark outline.
template <typename Draw>
void Outlined(uint32_t rgb, int thickness, const Draw& draw) {
  draw(Bgr(kOutlineColour), thickness + 2);
  draw(Bgr(rgb), thickness);
}

void DrawCentre(cv::Mat3b& canvas, const Centre& centre, int pen) {
  Outlined(kCentreColour, pen, [&](const cv::Scalar& colour, int thickness) {
    for (const double radius : {2.0 * pen, centre.radius_px}) {
      cv::circle(canvas, FixedPoint(centre.position), FixedPoint({radius, 0}).x, colour, thickness,
                 cv::LINE_AA, kFractionBits);
    }
    if (centre.order == 0) return;
    cv::putText(canvas, std::to_string(centre.order), centre.position + Point(5 * pen, -4 * pen),
                cv::FONT_HERSHEY_SIMPLEX, 0.3 + 0.2 * pen, colour, thickness, cv::LINE_AA);
  });
}

}  // namespace

uint32_t DepthColour(int depth) {
  constexpr std::array<uint32_t, 5> kColours = {0xFF3B30, 0xFFD60A, 0x30D158, 0x409CFF, 0xDA8FFF};
  return kColours[depth % kColours.size()];
}

cv::Mat DrawOverlay(const cv::Mat& image, const Prediction& prediction, int max_side_px) {
  cv::Mat3b canvas = ColourCopy(image, max_side_px);
  Tint(canvas, prediction.map, 0xFF00C8, 0.45);
  Tint(canvas, prediction.centre_map, kCentreColour, 0.45);

  const Prediction shown = Rescale({.axes = prediction.axes, .centres = prediction.centres},
                                   image.size(), canvas.size());
  const int pen = 1 + std::max(canvas.cols, canvas.rows) / 700;
  const std::vector<double> scores = RelativeScores(shown.axes);
  // The best is drawn last, on top.
  for (int i = static_cast<int>(shown.axes.size()) - 1; i >= 0; --i) {
    const Axis& axis = shown.axes[i];
    const int thickness = pen * (i == 0 ? 3 : scores[i] >= 0.75 ? 2 : 1);
    Outlined(DepthColour(axis.depth), thickness, [&](const cv::Scalar& colour, int width) {
      cv::line(canvas, FixedPoint(axis.segment.a), FixedPoint(axis.segment.b), colour, width,
               cv::LINE_AA, kFractionBits);
    });
  }
  for (const Centre& centre : shown.centres) DrawCentre(canvas, centre, pen);
  return canvas;
}

cv::Mat DrawErrors(const cv::Mat& image, const cv::Mat1f& map, const Truth& truth,
                   int max_side_px) {
  cv::Mat3b canvas = ColourCopy(image, max_side_px);
  cv::Mat1b grey;
  cv::cvtColor(canvas, grey, cv::COLOR_BGR2GRAY);
  cv::cvtColor(grey * 0.65 + 80, canvas, cv::COLOR_GRAY2BGR);

  std::vector<Axis> axes;
  axes.reserve(truth.axes.size());
  for (const TrueAxis& axis : truth.axes) axes.push_back({axis.segment});
  const cv::Mat1f on_axis = DrawAxisMap(axes, truth.size);
  const cv::Mat1f hits = map.mul(on_axis);
  Tint(canvas, map - hits, kFalseAlarmColour, 0.8);
  Tint(canvas, on_axis, kMissColour, 0.95);
  Tint(canvas, hits, kHitColour, 1);
  return canvas;
}

}  // namespace symbench::reports
