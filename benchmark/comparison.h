// Any detectors, ranked on one data set: what `symbench compare` reports.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmark/experiment.h"

namespace symbench {

// Which built-in detectors join the contenders.
enum class Baselines {
  kBlind,
  kQuick,  // Also those that need at most 20 CPU seconds for all the images, by their declared
           // cost.
  kAll,
};

struct Comparison {
  DatasetPtr dataset{};
  std::vector<std::string> metrics{};  // The first ranks.
  std::vector<Candidate> contenders{};
  std::vector<Candidate> baselines{};
};

// Adds the baselines that can serve the metrics and are not contenders already, and numbers
// contenders that share a name. A contender or a data set that lacks what the metrics score is an
// error. Baselines that learn do so on `whole`, of which `dataset` may be a sample.
absl::Status CompleteComparison(Baselines baselines, const DatasetPtr& whole,
                                Comparison& comparison);

// A hash of all that its scores depend on. It loads every image.
absl::StatusOr<std::string> IdentityOf(const Comparison& comparison, int jobs);

// Adds the experiment "compare" to `result`: the ranking, each contender's lead over every other
// detector, and accuracy against time. A detector that fails on any image is listed and not
// ranked, and the error says why; the findings are complete all the same.
absl::Status RunComparison(const Comparison& comparison, const RunSettings& settings,
                           pb::Result& result);

// An error if the metrics score a kind of symmetry that either lacks.
absl::Status CheckKinds(const std::vector<std::string>& metrics, const DatasetInfo& dataset,
                        const DetectorInfo& detector);

}  // namespace symbench
