// Rotation centres from a map, so that detectors which give only a map can be scored on centres.

#pragma once

#include <vector>

#include "core/prediction.h"

namespace symbench {

// The ten highest peaks above 0, best first, scored by their height. A peak is the greatest value
// within 2.5 % of the shorter side (at least 5 pixels) along each direction. A flat top counts
// once, at its centroid, and a constant map has no peak.
std::vector<Centre> CentrePeaks(const cv::Mat1f& map);

// The prediction's own centres, or if it has none the peaks of its centre map.
std::vector<Centre> CentresOf(const Prediction& prediction);

}  // namespace symbench
