// When a detected axis or centre counts as a true one, by the rules of the symmetry competitions
// (Rauschert et al. 2011, Liu et al. 2013, Funk et al. 2017). The limits are those in common use;
// they have not been checked against the competitions' reports.

#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string_view>

#include "core/centre_peaks.h"
#include "core/geometry.h"

namespace symbench::metrics {

// How far a match is from perfect. Distance decides, and the angle breaks ties.
struct Mismatch {
  double distance_px = 0;
  double angle_rad = 0;

  friend auto operator<=>(const Mismatch&, const Mismatch&) = default;
};

// A detection D matches a true axis G when the angle between their lines and a distance are both
// strictly under their limits.
struct AxisRule {
  enum class Gap {
    kBetweenMidpoints,
    kMidpointToSegment,  // From D's midpoint to the nearest point of G.
    kLineToMidpoint,     // From D's infinite line to G's midpoint.
  };
  enum class Scale { kTrueLength, kShorterLength, kShorterImageSide };

  std::string_view name{};
  double angle_deg = 10;
  Gap gap = Gap::kBetweenMidpoints;
  double fraction = 0.2;  // The limit of the distance is this much of the scale.
  Scale scale = Scale::kShorterLength;
};

inline constexpr AxisRule kCvpr2011{.name = "cvpr2011", .scale = AxisRule::Scale::kTrueLength};
inline constexpr AxisRule kCvpr2013{.name = "cvpr2013"};
inline constexpr AxisRule kCvpr2013Segment{.name = "cvpr2013_segment",
                                           .gap = AxisRule::Gap::kMidpointToSegment};
inline constexpr AxisRule kIccv2017{.name = "iccv2017",
                                    .angle_deg = 3,
                                    .fraction = 0.025,
                                    .scale = AxisRule::Scale::kShorterImageSide};
inline constexpr AxisRule kIccv2017Segment{.name = "iccv2017_segment",
                                           .angle_deg = 3,
                                           .gap = AxisRule::Gap::kMidpointToSegment,
                                           .fraction = 0.025,
                                           .scale = AxisRule::Scale::kShorterImageSide};
// For methods whose end points mean little.
inline constexpr AxisRule kLineOnly{.name = "line_only",
                                    .gap = AxisRule::Gap::kLineToMidpoint,
                                    .scale = AxisRule::Scale::kTrueLength};

inline constexpr std::array kAxisRules = {kCvpr2013, kCvpr2013Segment, kCvpr2011,
                                          kIccv2017, kIccv2017Segment, kLineOnly};

// Nothing if they do not match. A segment of zero length matches nothing.
std::optional<Mismatch> Match(const AxisRule& rule, const Segment& detection, const Segment& truth,
                              cv::Size size);

// A centre matches when it is strictly nearer than `fraction` of the image's shorter side, or
// than 5 pixels if that is more.
struct CentreRule {
  std::string_view name{};
  double fraction = kCentreToleranceShare;
};

inline constexpr CentreRule kNearCentre{.name = "centres"};
inline constexpr CentreRule kWideCentre{.name = "centres_wide", .fraction = 0.05};

double LimitPx(const CentreRule& rule, cv::Size size);

std::optional<Mismatch> Match(const CentreRule& rule, Point detection, Point truth, cv::Size size);

}  // namespace symbench::metrics
