// Every experiment, by name.

#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmark/experiment.h"

namespace symbench::benchmark {

// In the order in which a report shows them.
const std::vector<Experiment>& AllExperiments();

// An unknown name is an error that gives the nearest ones.
absl::StatusOr<const Experiment*> FindExperiment(std::string_view name);

}  // namespace symbench::benchmark
