// Scores for images that hold one symmetric pattern (Michaelsen, Symmetry 11, 2019).

#pragma once

#include <memory>

#include "metrics/metric.h"

namespace symbench::metrics {

// The paper's limit, for its frame of 513 pixels.
inline constexpr double kSuccessDistancePx = 20;

// `one_point`, with two measures. Both are undefined for an image without a true centre.
//
// success: 1 if OnePoint is under 20 pixels from a true centre, and otherwise 0.
//
// map_distance: the sum of squared differences between two maps, each rescaled to [0, 1]. The true
// map is a Gaussian spot on the first true centre, with half its radius as the deviation (undefined
// if it has no radius). The detector's is its centre map; if it has none, the same spot on its one
// point; and zero if it found nothing.
std::unique_ptr<Metric> MakeOnePointMetric();

// `all_axes`, which takes as many of the best axes as there are true ones. Both measures are
// undefined for an image without a true axis.
//
// axes_found: the share of true axes that one of those matches by the rule iccv2017_segment (3
// degrees, and a midpoint within 2.5 % of the image's shorter side of the true axis).
//
// all_axes: 1 if that share is 1, and otherwise 0.
std::unique_ptr<Metric> MakeAllAxesMetric();

}  // namespace symbench::metrics
