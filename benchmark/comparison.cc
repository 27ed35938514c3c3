#include "benchmark/comparison.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "benchmark/findings.h"
#include "benchmark/ranking.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "detectors/registry.h"
#include "io/hash.h"
#include "io/text.h"
#include "metrics/registry.h"
#include "runner/predict.h"

namespace symbench {
namespace {

constexpr double kQuickSeconds = 20;

bool Joins(const DetectorInfo& detector, Baselines baselines, const Comparison& comparison) {
  const auto same = [&](const Candidate& contender) {
    return contender.info.name == detector.name;
  };
  const bool quick = detector.cost_s * comparison.dataset->size() <= kQuickSeconds;
  return (detector.blind || baselines == Baselines::kAll ||
          (baselines == Baselines::kQuick && quick)) &&
         std::ranges::none_of(comparison.contenders, same) &&
         CheckKinds({comparison.metrics[0]}, comparison.dataset->info(), detector).ok();
}

// By name, so that the order in which they were given never matters.
void SortAndNumber(std::vector<Candidate>& contenders) {
  std::ranges::stable_sort(contenders, {}, [](const Candidate& contender) {
    return std::tie(contender.info.name, contender.version);
  });
  std::set<std::string> taken;
  for (Candidate& contender : contenders) {
    const std::string name = contender.info.name;
    for (int copy = 2; !taken.insert(contender.info.name).second; ++copy) {
      contender.info.name = absl::StrCat(name, " (", copy, ")");
    }
  }
}

// The first lines of an error, of which there may be one for each image.
std::string Abridged(const absl::Status& status) {
  constexpr size_t kShown = 5;
  std::vector<std::string> lines = absl::StrSplit(status.message(), '\n');
  if (lines.size() > kShown) {
    lines[kShown] = absl::StrCat("and ", lines.size() - kShown, " more");
    lines.resize(kShown + 1);
  }
  return ValidUtf8(absl::StrJoin(lines, "; "));
}

}  // namespace

absl::Status CheckKinds(const std::vector<std::string>& metrics, const DatasetInfo& dataset,
                        const DetectorInfo& detector) {
  ASSIGN_OR_RETURN(const MetricSet set, MetricSet::Make(metrics, {}));
  const auto check = [&](Labels labels, const char* kind, bool labelled, bool predicted) {
    if (!set.Needs(labels) || (labelled && predicted)) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        "the metrics score ", kind, ", and ",
        labelled ? detector.name + " holds no predictions" : dataset.name + " has no labels",
        " of that kind; choose others with --metrics"));
  };
  RETURN_IF_ERROR(check(Labels::kAxes, "axes", dataset.labels_axes, detector.finds_axes));
  return check(Labels::kCentres, "centres", dataset.labels_centres, detector.finds_centres);
}

absl::Status CompleteComparison(Baselines baselines, const DatasetPtr& whole,
                                Comparison& comparison) {
  RETURN_IF_ERROR(CheckKinds(comparison.metrics, whole->info(), {.finds_centres = true}));
  for (const Candidate& contender : comparison.contenders) {
    RETURN_IF_ERROR(CheckKinds({comparison.metrics[0]}, whole->info(), contender.info));
  }
  SortAndNumber(comparison.contenders);
  for (const DetectorEntry& entry : AllDetectors()) {
    if (!Joins(entry.info, baselines, comparison)) continue;
    absl::StatusOr<Candidate> baseline = MakeCandidate(entry.info.name, {.dataset = whole});
    if (absl::IsUnavailable(baseline.status())) continue;
    ASSIGN_OR_RETURN(comparison.baselines.emplace_back(), std::move(baseline));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> IdentityOf(const Comparison& comparison, int jobs) {
  const Dataset& dataset = *comparison.dataset;
  std::vector<std::string> parts(dataset.size());
  const Cache hashing("unused");  // A stored prediction is hashed only for a cache.
  RETURN_IF_ERROR(ParallelFor(dataset.size(), jobs, [&](int i) -> absl::Status {
    const Item& item = dataset.info().items[i];
    ASSIGN_OR_RETURN(const Sample sample, dataset.Load(i));
    std::string keys = item.name + TruthBytes(sample.truth);
    for (const auto* candidates : {&comparison.contenders, &comparison.baselines}) {
      for (const Candidate& candidate : *candidates) {
        const auto request = Request::Make(candidate, item.name, item.fold, sample, hashing);
        keys += request.ok() ? request->key() : "declined";
      }
    }
    parts[i] = Sha256(keys);
    return absl::OkStatus();
  }));
  return Sha256Of(
      {absl::StrJoin(parts, ""), absl::StrJoin(comparison.metrics, ","), MetricsVersion()});
}

absl::Status RunComparison(const Comparison& comparison, const RunSettings& settings,
                           pb::Result& result) {
  const DatasetInfo& dataset = comparison.dataset->info();
  pb::Experiment& findings = *result.add_experiments();
  findings.set_name("compare");
  findings.set_title("Detectors on " + dataset.name);
  Workbench bench(settings, result, findings);
  Field field{.metrics = comparison.metrics};
  std::vector<std::string> errors;
  for (const auto* candidates : {&comparison.contenders, &comparison.baselines}) {
    for (const Candidate& candidate : *candidates) {
      std::vector<std::string> metrics = comparison.metrics;
      std::erase_if(metrics, [&](const std::string& metric) {
        return !CheckKinds({metric}, dataset, candidate.info).ok();
      });
      absl::StatusOr<Evaluation> evaluation =
          bench.Evaluate(candidate, comparison.dataset, metrics);
      if (evaluation.ok()) {
        field.entrants.push_back({*std::move(evaluation), candidates == &comparison.contenders});
      } else {
        field.failures[candidate.info.name] = Abridged(evaluation.status());
        errors.push_back(
            absl::StrCat(candidate.info.name, " is not ranked:\n", evaluation.status().message()));
      }
    }
  }
  if (!settings.work.shard) AddRanking(field, findings);
  return errors.empty() ? absl::OkStatus() : absl::AbortedError(absl::StrJoin(errors, "\n"));
}

}  // namespace symbench
