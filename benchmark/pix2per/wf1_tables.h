// What experiments scored by the three kinds of WF1 report alike.

#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "benchmark/experiment.h"
#include "metrics/registry.h"

namespace symbench::benchmark {

// The measure's score on each subset, and then on all images.
std::vector<pb::Cell> SubsetCells(const runner::Evaluation& evaluation, const std::string& measure,
                                  const std::vector<std::string>& subsets);

// A table of each detector's paired lead over label_prior, and a figure of all the scores.
void AddWf1Comparison(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations);

// The best and worst cases of the detectors with the highest calibrated scores.
absl::Status AddWf1Galleries(Context& context, const std::vector<runner::Evaluation>& evaluations);

}  // namespace symbench::benchmark
