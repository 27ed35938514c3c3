// The one point that stands for a prediction, where an experiment asks any detector for a place.

#pragma once

#include <optional>

#include "core/prediction.h"

namespace symbench::metrics {

// The best centre, else the crossing of the two best axes, else the midpoint of the best; nothing
// for an empty prediction. Maps stand in for absent lists, as in CentresOf and SegmentsOf. The
// lists must be sorted by falling score.
std::optional<Point> OnePoint(const Prediction& prediction);

}  // namespace symbench::metrics
