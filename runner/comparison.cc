#include "runner/comparison.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/hash.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "detectors/registry.h"
#include "metrics/registry.h"
#include "runner/evaluate.h"
#include "runner/predict.h"
#include "runner/provenance.h"
#include "runner/ranking.h"
#include "runner/result_builders.h"

namespace symbench::runner {
namespace {

constexpr double kQuickSeconds = 20;

bool Joins(const DetectorInfo& detector, Baselines baselines, const Comparison& comparison) {
  const auto same = [&](const Method& under_test) { return under_test.info.name == detector.name; };
  const bool quick = detector.cost_s * comparison.dataset->size() <= kQuickSeconds;
  return (detector.blind || baselines == Baselines::kAll ||
          (baselines == Baselines::kQuick && quick)) &&
         std::ranges::none_of(comparison.methods, same) &&
         CheckKinds({comparison.metrics[0]}, comparison.dataset->info(), detector).ok();
}

// By name, so that the order in which they were given never matters.
void SortAndNumber(std::vector<Method>& methods) {
  std::ranges::stable_sort(methods, {}, [](const Method& under_test) {
    return std::tie(under_test.info.name, under_test.version);
  });
  std::set<std::string> taken;
  for (Method& under_test : methods) {
    const std::string name = under_test.info.name;
    for (int copy = 2; !taken.insert(under_test.info.name).second; ++copy) {
      under_test.info.name = absl::StrCat(name, " (", copy, ")");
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

absl::Status CheckKinds(const std::vector<std::string>& metrics,
                        const datasets::DatasetInfo& dataset, const DetectorInfo& detector) {
  ASSIGN_OR_RETURN(const metrics::MetricSet set, metrics::MetricSet::Make(metrics, {}));
  const auto check = [&](metrics::Labels labels, const char* kind, bool labelled, bool predicted) {
    if (!set.Needs(labels) || (labelled && predicted)) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        "the metrics score ", kind, ", and ",
        labelled ? detector.name + " holds no predictions" : dataset.name + " has no labels",
        " of that kind; choose others with --metrics"));
  };
  RETURN_IF_ERROR(check(metrics::Labels::kAxes, "axes", dataset.labels_axes, detector.finds_axes));
  return check(metrics::Labels::kCentres, "centres", dataset.labels_centres,
               detector.finds_centres);
}

absl::Status CompleteComparison(Baselines baselines, const datasets::DatasetPtr& whole,
                                Device device, Comparison& comparison,
                                const std::function<void(const std::string&)>& fetch) {
  RETURN_IF_ERROR(CheckKinds(comparison.metrics, whole->info(), {.finds_centres = true}));
  for (const Method& under_test : comparison.methods) {
    RETURN_IF_ERROR(CheckKinds({comparison.metrics[0]}, whole->info(), under_test.info));
  }
  SortAndNumber(comparison.methods);
  for (const DetectorEntry& entry : detectors::AllDetectors()) {
    if (!Joins(entry.info, baselines, comparison)) continue;
    fetch(entry.info.name);
    absl::StatusOr<Method> baseline =
        MakeMethod(entry.info.name, {.dataset = whole, .device = device});
    if (absl::IsUnavailable(baseline.status())) {
      comparison.absent[entry.info.name] = Abridged(baseline.status());
      continue;
    }
    ASSIGN_OR_RETURN(comparison.baselines.emplace_back(), std::move(baseline));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> IdentityOf(const Comparison& comparison, int jobs) {
  const datasets::Dataset& dataset = *comparison.dataset;
  std::vector<std::string> parts(dataset.size());
  const Cache hashing("unused");  // A stored prediction is hashed only for a cache.
  RETURN_IF_ERROR(ParallelFor(dataset.size(), jobs, [&](int i) -> absl::Status {
    const datasets::Item& item = dataset.info().items[i];
    ASSIGN_OR_RETURN(const datasets::Sample sample, dataset.Load(i));
    std::string keys = item.name + TruthBytes(sample.truth);
    for (const auto* methods : {&comparison.methods, &comparison.baselines}) {
      for (const Method& method : *methods) {
        const auto request = PredictionRequest::Make(method, item.name, item.fold, sample, hashing);
        keys += request.ok() ? request->key() : "declined";
      }
    }
    parts[i] = Sha256(keys);
    return absl::OkStatus();
  }));
  return Sha256Of({absl::StrJoin(parts, ""), absl::StrJoin(comparison.metrics, ","),
                   metrics::MetricsVersion()});
}

absl::Status RunComparison(const Comparison& comparison, const WorkOptions& work,
                           pb::Result& result) {
  const datasets::DatasetInfo& dataset = comparison.dataset->info();
  pb::Experiment& section = *result.add_experiments();
  section.set_name("compare");
  section.set_title("Detectors on " + dataset.name);
  for (const std::string& note : dataset.notes) section.add_notes(note);

  ComparisonScores scores{.metrics = comparison.metrics, .absent = comparison.absent};
  std::vector<std::string> errors;
  for (const auto* methods : {&comparison.methods, &comparison.baselines}) {
    for (const Method& method : *methods) {
      std::vector<std::string> metrics = comparison.metrics;
      std::erase_if(metrics, [&](const std::string& metric) {
        return !CheckKinds({metric}, dataset, method.info).ok();
      });
      ASSIGN_OR_RETURN(const metrics::MetricSet set, metrics::MetricSet::Make(metrics, {}));
      absl::StatusOr<Evaluation> evaluation =
          Evaluate(method, comparison.dataset, set.metrics(), work);
      if (evaluation.ok()) {
        RecordEvaluation(*evaluation, section, result);
        if (evaluation->dataset->size() < comparison.dataset->size())
          section.add_notes(absl::StrCat(
              method.info.name, ": ", comparison.dataset->size() - evaluation->dataset->size(),
              " of ", comparison.dataset->size(),
              " images are left out, since its weights have seen them."));
        scores.methods.push_back({*std::move(evaluation), methods == &comparison.methods});
      } else {
        scores.failures[method.info.name] = Abridged(evaluation.status());
        errors.push_back(
            absl::StrCat(method.info.name, " is not ranked:\n", evaluation.status().message()));
      }
    }
  }
  if (!work.shard) AddRanking(scores, section);
  return errors.empty() ? absl::OkStatus() : absl::AbortedError(absl::StrJoin(errors, "\n"));
}

}  // namespace symbench::runner
