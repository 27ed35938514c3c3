#include "metrics/heatmap/truth_mask.h"

#include "opencv2/imgproc.hpp"

namespace symbench::metrics {

void DrawThinLine(const Segment& segment, double value, cv::Mat& image) {
  const auto truncated = [](Point point) {
    return cv::Point(static_cast<int>(point.x), static_cast<int>(point.y));
  };
  cv::line(image, truncated(segment.a), truncated(segment.b), value);
}

cv::Mat1b TruthMask(const Truth& truth, Symmetry symmetry) {
  cv::Mat1b mask(truth.size, 0);
  if (symmetry == Symmetry::kRotation) {
    for (const Centre& centre : truth.centres) {
      DrawThinLine(OntoBorder(Segment{centre.position, centre.position}, truth.size), 255, mask);
    }
    return mask;
  }
  for (const TrueAxis& axis : truth.axes) {
    DrawThinLine(OntoBorder(axis.segment, truth.size), 255, mask);
  }
  for (const Box& box : truth.ellipses) {
    const cv::RotatedRect outline(box.centre, cv::Size2d(box.width_px, box.height_px),
                                  box.rotation_deg);
    cv::ellipse(mask, outline, 255, cv::FILLED);
  }
  return mask;
}

}  // namespace symbench::metrics
