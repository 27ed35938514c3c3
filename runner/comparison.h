// Any detectors, ranked on one data set: what `symbench compare` reports.

#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/result.pb.h"
#include "datasets/dataset.h"
#include "runner/method.h"
#include "runner/work.h"

namespace symbench::runner {

// Which built-in detectors join the methods.
enum class Baselines {
  kBlind,
  kQuick,  // Also those that need at most 20 CPU seconds for all the images, by their declared
           // cost.
  kAll,
};

struct Comparison {
  datasets::DatasetPtr dataset{};
  std::vector<std::string> metrics{};  // The first ranks.
  std::vector<Method> methods{};
  std::vector<Method> baselines{};
  std::map<std::string, std::string> absent{};  // What each further baseline lacks.
};

// Adds the baselines that can serve the metrics and are not methods already, and numbers
// methods that share a name. A method or a data set that lacks what the metrics score is an
// error. Baselines that learn do so on `whole`, of which `dataset` may be a sample. `fetch` is
// called with the name of each before it is made.
absl::Status CompleteComparison(Baselines baselines, const datasets::DatasetPtr& whole,
                                Device device, Comparison& comparison,
                                const std::function<void(const std::string&)>& fetch);

// A hash of all that its scores depend on. It loads every image.
absl::StatusOr<std::string> IdentityOf(const Comparison& comparison, int jobs);

// Adds the experiment "compare" to `result`: the ranking, each method's lead over every other
// detector, and accuracy against time. A detector that fails on any image is listed and not
// ranked, and the error says why; the result is complete all the same.
absl::Status RunComparison(const Comparison& comparison, const WorkOptions& work,
                           pb::Result& result);

// An error if the metrics score a kind of symmetry that either lacks.
absl::Status CheckKinds(const std::vector<std::string>& metrics,
                        const datasets::DatasetInfo& dataset, const DetectorInfo& detector);

}  // namespace symbench::runner
