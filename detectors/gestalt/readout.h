// From the top level of a search to a prediction.

#pragma once

#include <vector>

#include "core/prediction.h"
#include "detectors/gestalt/level.h"

namespace symbench::detectors::gestalt {

// The indices of the best Gestalts, leaving out any that lies on a better one: within a fifth of
// that one's scale of its line and within 15 degrees, or for rotations so near its centre.
std::vector<int> DistinctResults(const Level& top, int max_results);

// The centre map is the sum of a G(4 |z - p| / s) over the top level's Gestalts, divided by its
// maximum. (The paper accumulates its last level, and does not say how.) Centres are that map's
// peaks. Axes are the lines of the distinct results, unless those are rotations.
Prediction ReadOut(const Level& top, cv::Size size, int max_results);

}  // namespace symbench::detectors::gestalt
