#include "benchmark/michaelsen/trials.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "generators/clutter/dataset.h"

namespace symbench::benchmark {

absl::StatusOr<Trials> Trials::Make(const std::string& name,
                                    const std::vector<Condition>& conditions, int scenes_each,
                                    std::vector<std::string> metrics) {
  std::vector<generators::ClutterScene> scenes(conditions.size() * scenes_each);
  std::vector<std::string> subsets;
  for (size_t i = 0; i < scenes.size(); ++i) {
    const Condition& condition = conditions[i % conditions.size()];
    ASSIGN_OR_RETURN(scenes[i], generators::MakeClutterScene(condition.options, kTrialSeed, i));
    subsets.push_back(condition.name);
  }
  Trials trials;
  trials.dataset_ = generators::MakeClutterDataset(name, std::move(scenes), subsets);

  trials.metrics_ = std::move(metrics);
  return trials;
}

absl::Status Trials::AddGestalt(Context& context, const std::string& label,
                                const std::map<std::string, std::string>& settings,
                                std::vector<runner::Evaluation>& evaluations) const {
  if (std::ranges::count(context.Detectors(), "gestalt", &DetectorInfo::name) == 0)
    return absl::OkStatus();
  ASSIGN_OR_RETURN(runner::Method method, runner::MakeMethod("gestalt", {.settings = settings}));
  method.info.name = label;
  return Add(context, method, evaluations);
}

absl::Status Trials::Add(Context& context, const runner::Method& method,
                         std::vector<runner::Evaluation>& evaluations) const {
  ASSIGN_OR_RETURN(evaluations.emplace_back(), context.Evaluate(method, dataset_, metrics_));
  return absl::OkStatus();
}

absl::Status Trials::AddEveryDetector(Context& context, const Budget& budget,
                                      std::vector<runner::Evaluation>& evaluations) const {
  ASSIGN_OR_RETURN(const std::vector<runner::Method> methods,
                   context.PrepareAll(dataset_, budget, [](const DetectorInfo&) { return true; }));
  for (const runner::Method& method : methods) RETURN_IF_ERROR(Add(context, method, evaluations));
  return absl::OkStatus();
}

Estimate SuccessRate(const runner::Evaluation& evaluation, std::string_view measure,
                     std::string_view subset) {
  Estimate rate = runner::Summary(evaluation, measure, subset);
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

}  // namespace symbench::benchmark
