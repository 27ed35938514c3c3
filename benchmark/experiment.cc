#include "benchmark/experiment.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "detectors/registry.h"
#include "io/text.h"
#include "metrics/registry.h"
#include "reports/result_file.h"
#include "runner/evaluate.h"
#include "runner/provenance.h"

namespace symbench {

std::optional<std::filesystem::path> Workbench::DataFolder(std::string_view name) const {
  const std::filesystem::path folder = settings_.data_folder / name;
  return std::filesystem::is_directory(folder) ? std::optional(folder) : std::nullopt;
}

std::vector<DetectorInfo> Workbench::Detectors() const {
  const std::vector<std::string>& chosen = settings_.detectors;
  std::vector<DetectorInfo> detectors;
  for (const DetectorEntry& entry : AllDetectors()) {
    if (chosen.empty() || entry.info.blind || std::ranges::count(chosen, entry.info.name) > 0) {
      detectors.push_back(entry.info);
    }
  }
  return detectors;
}

absl::StatusOr<std::optional<Candidate>> Workbench::Prepare(std::string_view name,
                                                            const DetectorOptions& options) {
  absl::StatusOr<Candidate> candidate = MakeCandidate(name, options);
  if (!absl::IsUnavailable(candidate.status())) return candidate;
  Note(absl::StrCat(name, " was not run: ", candidate.status().message()));
  return std::nullopt;
}

int Workbench::SampleSize(const DetectorInfo& detector, const Budget& budget, int available) const {
  const double seconds = settings_.size == Size::kSmoke ? budget.smoke_s : budget.default_s;
  if (settings_.size == Size::kFull || detector.cost_s * available <= seconds) return available;
  return std::min(available,
                  std::max(budget.least_images, static_cast<int>(seconds / detector.cost_s)));
}

absl::StatusOr<Evaluation> Workbench::Evaluate(const Candidate& candidate,
                                               const DatasetPtr& dataset,
                                               const std::vector<std::string>& metrics) {
  ASSIGN_OR_RETURN(const MetricSet set, MetricSet::Make(metrics, {}));
  return EvaluateWith(candidate, dataset, set.metrics());
}

absl::StatusOr<Evaluation> Workbench::EvaluateWith(const Candidate& candidate,
                                                   const DatasetPtr& dataset,
                                                   const std::vector<const Metric*>& metrics) {
  ASSIGN_OR_RETURN(Evaluation evaluation,
                   symbench::Evaluate(candidate, dataset, metrics, settings_.work));
  *findings_.add_evaluations() = ToProto(evaluation);
  if (!candidate.stored() && !evaluation.cpu_seconds.empty()) {
    pb::Timing& timing = *result_.add_timings();
    timing.set_experiment(findings_.name());
    timing.set_detector(evaluation.name());
    timing.set_dataset(dataset->info().name);
    timing.set_images(evaluation.dataset->size());
    timing.set_cpu_seconds(Mean(evaluation.cpu_seconds));
  }
  return evaluation;
}

absl::StatusOr<std::vector<Evaluation>> Workbench::EvaluateAll(
    const DatasetPtr& dataset, const std::vector<std::string>& metrics, const Budget& budget) {
  ASSIGN_OR_RETURN(const MetricSet set, MetricSet::Make(metrics, {}));
  std::vector<Evaluation> evaluations;
  for (const DetectorInfo& detector : Detectors()) {
    if ((set.Needs(Labels::kAxes) && !detector.finds_axes) ||
        (set.Needs(Labels::kCentres) && !detector.finds_centres)) {
      continue;
    }
    ASSIGN_OR_RETURN(const std::optional<Candidate> candidate,
                     Prepare(detector.name, {.dataset = dataset}));
    if (!candidate) continue;
    const DatasetPtr sample = FixedSample(dataset, SampleSize(detector, budget, dataset->size()));
    ASSIGN_OR_RETURN(evaluations.emplace_back(), EvaluateWith(*candidate, sample, set.metrics()));
  }
  return evaluations;
}

void Workbench::Note(const std::string& note) {
  const std::string text = ValidUtf8(note);
  if (std::ranges::count(findings_.notes(), text) == 0) findings_.add_notes(text);
}

std::optional<Need> UnmetNeed(const Experiment& experiment,
                              const std::filesystem::path& data_folder) {
  for (const Need& need : experiment.needs) {
    if (!std::filesystem::is_directory(data_folder / need.folder)) return need;
  }
  return std::nullopt;
}

absl::Status RunExperiment(const Experiment& experiment, const RunSettings& settings,
                           pb::Result& result) {
  pb::Experiment& findings = *result.add_experiments();
  findings.set_name(experiment.name);
  findings.set_title(experiment.title);
  findings.set_summary(experiment.summary);
  findings.set_citation(experiment.citation);
  if (const std::optional<Need> need = UnmetNeed(experiment, settings.data_folder)) {
    findings.set_not_run(absl::StrCat("the data folder has no ", need->folder, "."));
    findings.set_enable_command(need->command);
    return absl::OkStatus();
  }
  const pb::Experiment empty = findings;
  Workbench bench(settings, result, findings);
  absl::Status status = CatchExceptions([&] { return experiment.run(bench); });
  if (!status.ok()) {
    findings = empty;
    findings.set_not_run(ValidUtf8(status.message()));
  }
  return status;
}

pb::Result StartResult(const RunSettings& settings, std::string_view revision) {
  pb::Result result;
  result.set_format_version(kResultFormatVersion);
  *result.mutable_provenance() = DescribeRun(revision);
  const auto add = [&](std::string_view name, std::string_view value) {
    pb::Setting& option = *result.mutable_provenance()->add_options();
    option.set_name(name);
    option.set_value(value);
  };
  add("size", settings.size == Size::kSmoke  ? "smoke"
              : settings.size == Size::kFull ? "full"
                                             : "default");
  if (!settings.detectors.empty()) add("detectors", absl::StrJoin(settings.detectors, ","));
  add("bootstrap resamples", absl::StrCat(kBootstrapResamples));
  return result;
}

}  // namespace symbench
