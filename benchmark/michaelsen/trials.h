// What the experiments on clutter scenes share: conditions, sampling and success rates.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmark/experiment.h"
#include "generators/clutter/scene.h"

namespace symbench::benchmark {

// Tests and development use seed 1. No setting of a detector was chosen on this one.
inline constexpr uint64_t kTrialSeed = 2019;

inline constexpr char kMichaelsenCitation[] =
    "E. Michaelsen. Estimating Efforts and Success of Symmetry-Seeing Machines by Use of Synthetic "
    "Data. Symmetry 11, 2019.";

// Why a figure of that paper is only ever comparable with ours.
inline constexpr char kOwnAssessments[] =
    "The paper gives neither its assessment functions nor all of its generator, so both are ours.";

// The rows in which `gestalt` is given the scenes' own primitives, as in the paper. Its plain row
// has only the pixels, like every other detector's.
inline constexpr char kFromPrimitives[] = "gestalt from primitives";

struct Condition {
  std::string name{};  // That of its subset.
  generators::ClutterOptions options{};
};

// Independent scenes under several conditions, taken in turn.
class Trials {
 public:
  static absl::StatusOr<Trials> Make(const std::string& name,
                                     const std::vector<Condition>& conditions, int scenes_each,
                                     std::vector<std::string> metrics);

  // `gestalt` with these settings on all the scenes, added to `evaluations` under the name `label`.
  // Does nothing if the run leaves `gestalt` out.
  absl::Status AddGestalt(Context& context, const std::string& label,
                          const std::map<std::string, std::string>& settings,
                          std::vector<runner::Evaluation>& evaluations) const;

  // Any method on all the scenes.
  absl::Status Add(Context& context, const runner::Method& method,
                   std::vector<runner::Evaluation>& evaluations) const;

  // Each detector that can do all the scenes within the budget.
  absl::Status AddEveryDetector(Context& context, const Budget& budget,
                                std::vector<runner::Evaluation>& evaluations) const;

 private:
  datasets::DatasetPtr dataset_;

  std::vector<std::string> metrics_;
};

// The mean of a measure that is 0 or 1, on one subset or on all, with Wilson's 95 % interval. A
// bootstrap interval would have no width wherever a small sample all succeeds or all fails.
Estimate SuccessRate(const runner::Evaluation& evaluation, std::string_view measure,
                     std::string_view subset = {});

// "85 of 90".
std::string DescribeCount(const Estimate& rate);

}  // namespace symbench::benchmark
