#include "benchmark/synthetic/trials.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "generators/clutter/dataset.h"

namespace symbench {

absl::StatusOr<Trials> Trials::Make(const std::string& name,
                                    const std::vector<Condition>& conditions, int scenes_each,
                                    std::vector<std::string> metrics) {
  std::vector<ClutterScene> scenes(conditions.size() * scenes_each);
  std::vector<std::string> subsets;
  for (size_t i = 0; i < scenes.size(); ++i) {
    const Condition& condition = conditions[i % conditions.size()];
    ASSIGN_OR_RETURN(scenes[i], MakeClutterScene(condition.options, kTrialSeed, i));
    subsets.push_back(condition.name);
  }
  Trials trials;
  trials.dataset_ = MakeClutterDataset(name, std::move(scenes), subsets);
  trials.conditions_ = conditions.size();
  trials.metrics_ = std::move(metrics);
  return trials;
}

absl::Status Trials::AddGestalt(Workbench& bench, const std::string& label,
                                const std::map<std::string, std::string>& settings,
                                std::vector<Evaluation>& evaluations) const {
  if (std::ranges::count(bench.Detectors(), "gestalt", &DetectorInfo::name) == 0)
    return absl::OkStatus();
  ASSIGN_OR_RETURN(Candidate candidate, MakeCandidate("gestalt", {.settings = settings}));
  candidate.info.name = label;
  ASSIGN_OR_RETURN(evaluations.emplace_back(), bench.Evaluate(candidate, dataset_, metrics_));
  return absl::OkStatus();
}

absl::Status Trials::AddEveryDetector(Workbench& bench, const Budget& budget,
                                      std::vector<Evaluation>& evaluations) const {
  for (const DetectorInfo& detector : bench.Detectors()) {
    ASSIGN_OR_RETURN(const std::optional<Candidate> candidate,
                     bench.Prepare(detector.name, {.dataset = dataset_}));
    if (!candidate) continue;
    const int rounds =
        std::max(1, bench.SampleSize(detector, budget, dataset_->size()) / conditions_);
    std::vector<int> first(static_cast<size_t>(rounds) * conditions_);
    std::iota(first.begin(), first.end(), 0);
    ASSIGN_OR_RETURN(evaluations.emplace_back(),
                     bench.Evaluate(*candidate, Select(dataset_, first), metrics_));
  }
  return absl::OkStatus();
}

Estimate SuccessRate(const Evaluation& evaluation, std::string_view measure,
                     std::string_view subset) {
  Estimate rate = Summary(evaluation, measure, subset);
  if (rate.n == 0) return rate;
  const double prior = 1.959964 * 1.959964 / rate.n;
  const double middle = rate.value + prior / 2;
  const double half = std::sqrt(prior * (rate.value * (1 - rate.value) + prior / 4));
  rate.low = std::clamp((middle - half) / (1 + prior), 0.0, rate.value);
  rate.high = std::clamp((middle + half) / (1 + prior), rate.value, 1.0);
  return rate;
}

std::string DescribeCount(const Estimate& rate) {
  return absl::StrCat(std::lround(rate.value * rate.n), " of ", rate.n);
}

}  // namespace symbench
