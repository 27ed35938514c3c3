// Rotation centres from a map, so that detectors which give only a map can be scored on centres.

#pragma once

#include <vector>

#include "core/prediction.h"

namespace symbench {

// Two centres count as one within this share of the image's shorter side.
inline constexpr double kCentreToleranceShare = 0.025;

// That share in pixels, or 5 pixels if that is more.
double CentreTolerancePx(cv::Size size, double share = kCentreToleranceShare);

// The ten highest peaks above 0, best first, scored by their height. A peak is the greatest value
// within that tolerance along each direction. A flat top counts
// once, at its centroid, and a constant map has no peak.
std::vector<Centre> CentrePeaks(const cv::Mat1f& map);

// The prediction's own centres if it has any or they are complete, else the peaks of its centre
// map.
std::vector<Centre> CentresOf(const Prediction& prediction);

}  // namespace symbench
