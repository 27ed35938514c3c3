// Rotation centres, counted as the competitions count axes.

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "metrics/competition/assignment.h"
#include "metrics/metric.h"

namespace symbench::metrics {

// The true centres with concentric ones, which match each other by the rule, merged into the one
// of greatest radius.
std::vector<Centre> MergeConcentric(const Truth& truth, const CentreRule& rule);

// `centres` are sorted by falling score. Hits refer to MergeConcentric(truth, rule).
std::vector<Assignment> AssignCentres(std::span<const Centre> centres, const Truth& truth,
                                      const CentreRule& rule, Duplicates duplicates);

// The measures of sweep.h with the rule's name as suffix, and "_strict" after it if duplicates
// are punished. Two more are shares of the hits for which both sides state the value:
// "radius_<suffix>", within 20 % of the true radius, and "order_<suffix>", of the true order.
std::unique_ptr<Metric> MakeCentreMetric(const CentreRule& rule,
                                         Duplicates duplicates = Duplicates::kForgiven);

}  // namespace symbench::metrics
