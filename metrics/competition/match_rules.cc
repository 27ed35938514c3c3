#include "metrics/competition/match_rules.h"

#include <algorithm>
#include <cmath>

namespace symbench::metrics {
namespace {

double GapPx(AxisRule::Gap gap, const Segment& detection, const Segment& truth) {
  const Point between = Midpoint(truth) - Midpoint(detection);
  if (gap == AxisRule::Gap::kBetweenMidpoints) return cv::norm(between);
  if (gap == AxisRule::Gap::kMidpointToSegment) return Distance(Midpoint(detection), truth);
  return std::abs((detection.b - detection.a).cross(between)) / Length(detection);
}

double ScalePx(AxisRule::Scale scale, const Segment& detection, const Segment& truth,
               cv::Size size) {
  if (scale == AxisRule::Scale::kTrueLength) return Length(truth);
  if (scale == AxisRule::Scale::kShorterLength) return std::min(Length(detection), Length(truth));
  return std::min(size.width, size.height);
}

}  // namespace

std::optional<Mismatch> Match(const AxisRule& rule, const Segment& detection, const Segment& truth,
                              cv::Size size) {
  if (detection.a == detection.b || truth.a == truth.b) return std::nullopt;
  const double angle_rad = AngleBetween(detection, truth);
  if (angle_rad >= Radians(rule.angle_deg)) return std::nullopt;
  const double gap_px = GapPx(rule.gap, detection, truth);
  if (gap_px >= rule.fraction * ScalePx(rule.scale, detection, truth, size)) return std::nullopt;
  return Mismatch{gap_px, angle_rad};
}

double LimitPx(const CentreRule& rule, cv::Size size) {
  return CentreTolerancePx(size, rule.fraction);
}

std::optional<Mismatch> Match(const CentreRule& rule, Point detection, Point truth, cv::Size size) {
  const double gap_px = cv::norm(detection - truth);
  if (gap_px >= LimitPx(rule, size)) return std::nullopt;
  return Mismatch{gap_px};
}

}  // namespace symbench::metrics
