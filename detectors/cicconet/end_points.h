// Where along its line a mirror axis starts and ends.

#pragma once

#include <optional>

#include "detectors/cicconet/line.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::cicconet {

// Each step along the line gets a strength: the sum of the five greatest products of wavelet
// magnitudes at mirrored pixels in mirrored directions. The ends are the first rise and the last
// fall of that strength, comparing ten steps before with ten after; the image's border stands in
// for one that is missing. A rise or fall under 5 % of the greatest is taken for noise. Nothing if
// the line misses the image.
std::optional<Segment> FindEndPoints(const cv::Mat1f& grey, const ScoredLine& line,
                                     double sigma_px);

}  // namespace symbench::detectors::cicconet
