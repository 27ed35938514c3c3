// Mirror axes, scored as segments by the competitions' rules. Choose it over WF1 when what matters
// is whether each axis was found, and not how many of its pixels were covered.

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "metrics/competition/assignment.h"
#include "metrics/metric.h"

namespace symbench::metrics {

// `axes` are sorted by falling score. Both they and the true axes are clipped to the image
// first, and hits refer to the true axes that keep some length.
std::vector<Assignment> AssignAxes(std::span<const Axis> axes, const Truth& truth,
                                   const AxisRule& rule, Duplicates duplicates);

// The measures of sweep.h with the rule's name as suffix, and "_strict" after it if duplicates
// are punished. A prediction without segments is scored by those of its map.
std::unique_ptr<Metric> MakeAxisMetric(const AxisRule& rule,
                                       Duplicates duplicates = Duplicates::kForgiven);

}  // namespace symbench::metrics
