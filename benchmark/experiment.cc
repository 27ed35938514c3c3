#include "benchmark/experiment.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "detectors/registry.h"
#include "metrics/registry.h"
#include "runner/evaluate.h"
#include "runner/provenance.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {

namespace {

void WithholdSmallSample(pb::Cell& cell) {
  const int64_t images = cell.estimate().n();
  if (images == 0 || images >= kMinImages) return;
  const std::string text = absl::StrCat("too few (", images, ")");
  cell =
      cell.has_published()
          ? runner::NotRun(cell.published().value(),
                           absl::StrCat("This run has fewer than ", kMinImages, " images for it."),
                           cell.has_decimals() ? cell.decimals() : 3)
          : pb::Cell();
  cell.set_text(text);
}

}  // namespace

std::optional<std::filesystem::path> Context::DataFolder(std::string_view name) const {
  const std::filesystem::path folder = settings_.data_folder / name;
  return std::filesystem::is_directory(folder) ? std::optional(folder) : std::nullopt;
}

std::vector<DetectorInfo> Context::Detectors() const {
  const std::vector<std::string>& chosen = settings_.detectors;
  std::vector<DetectorInfo> detectors;
  for (const DetectorEntry& entry : detectors::AllDetectors()) {
    if (chosen.empty() || entry.info.blind || std::ranges::count(chosen, entry.info.name) > 0) {
      detectors.push_back(entry.info);
    }
  }
  for (const OwnMethod& own : settings_.own) detectors.push_back(own.method.info);
  return detectors;
}

absl::StatusOr<runner::Method> Context::Make(std::string_view name, DetectorOptions options) const {
  for (const OwnMethod& own : settings_.own) {
    if (own.method.info.name == name) return own.For(options.dataset);
  }
  if (settings_.fetch) settings_.fetch(std::string(name));
  options.device = settings_.work.device;
  return runner::MakeMethod(name, options);
}

absl::StatusOr<std::optional<runner::Method>> Context::Prepare(std::string_view name,
                                                               const DetectorOptions& options) {
  absl::StatusOr<runner::Method> method = Make(name, options);
  if (!absl::IsUnavailable(method.status())) return method;
  Note(absl::StrCat(name, " was not run: ", method.status().message()));
  absent_.push_back(
      {section_.tables_size(), std::string(name), ValidUtf8(method.status().message())});
  return std::nullopt;
}

absl::StatusOr<std::vector<runner::Method>> Context::PrepareAll(
    const datasets::DatasetPtr& dataset, const Budget& budget,
    const std::function<bool(const DetectorInfo&)>& wanted) {
  const double seconds = BySize(budget.smoke_s, budget.default_s, HUGE_VAL);
  std::vector<runner::Method> methods;
  std::vector<std::string> slow;
  for (const DetectorInfo& detector : Detectors()) {
    if (!wanted(detector)) continue;
    const bool exempt = detector.name == budget.exempt && settings_.size != Size::kSmoke;
    if (!exempt && settings_.detectors.empty() && detector.cost_s * dataset->size() > seconds) {
      slow.push_back(detector.name);
      continue;
    }
    ASSIGN_OR_RETURN(std::optional<runner::Method> method,
                     Prepare(detector.name, {.dataset = dataset}));
    if (method) methods.push_back(*std::move(method));
  }
  if (!slow.empty()) {
    Note(absl::StrCat("Left out of the ", dataset->size(), " images of ", dataset->info().name,
                      " as too slow at this size: ", absl::StrJoin(slow, ", "),
                      ". --full or --detectors runs them."));
  }
  return methods;
}

absl::StatusOr<runner::Evaluation> Context::Evaluate(const runner::Method& method,
                                                     const datasets::DatasetPtr& dataset,
                                                     const std::vector<std::string>& metrics) {
  ASSIGN_OR_RETURN(const metrics::MetricSet set, metrics::MetricSet::Make(metrics, {}));
  return EvaluateWith(method, dataset, set.metrics());
}

absl::StatusOr<runner::Evaluation> Context::EvaluateWith(
    const runner::Method& method, const datasets::DatasetPtr& dataset,
    const std::vector<const metrics::Metric*>& metrics) {
  ASSIGN_OR_RETURN(runner::Evaluation evaluation,
                   runner::Evaluate(method, dataset, metrics, settings_.work));
  runner::RecordEvaluation(evaluation, section_, result_);
  return evaluation;
}

absl::StatusOr<std::vector<runner::Evaluation>> Context::EvaluateAll(
    const datasets::DatasetPtr& dataset, const std::vector<std::string>& metrics,
    const Budget& budget) {
  ASSIGN_OR_RETURN(const metrics::MetricSet set, metrics::MetricSet::Make(metrics, {}));
  const auto serves = [&](const DetectorInfo& detector) {
    return (detector.finds_axes || !set.Needs(metrics::Labels::kAxes)) &&
           (detector.finds_centres || !set.Needs(metrics::Labels::kCentres));
  };
  ASSIGN_OR_RETURN(const std::vector<runner::Method> methods, PrepareAll(dataset, budget, serves));
  std::vector<runner::Evaluation> evaluations;
  for (const runner::Method& method : methods) {
    ASSIGN_OR_RETURN(evaluations.emplace_back(), EvaluateWith(method, dataset, set.metrics()));
  }
  return evaluations;
}

void Context::Note(const std::string& note) {
  const std::string text = ValidUtf8(note);
  if (std::ranges::count(section_.notes(), text) == 0) section_.add_notes(text);
}

void Context::Finish() {
  for (const auto& [index, name, reason] : absent_) {
    if (index >= section_.tables_size()) continue;
    pb::Table& table = *section_.mutable_tables(index);
    if (std::ranges::count(table.rows(), name, &pb::Row::label) == 0)
      runner::AddRow(table, name, std::vector(table.columns_size(), runner::TextCell("not run")))
          .set_note(reason);
  }
  for (pb::Table& table : *section_.mutable_tables()) {
    for (pb::Row& row : *table.mutable_rows()) {
      for (pb::Cell& cell : *row.mutable_cells()) WithholdSmallSample(cell);
    }
  }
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
  pb::Experiment& section = *result.add_experiments();
  section.set_name(experiment.name);
  section.set_title(experiment.title);
  section.set_summary(experiment.summary);
  section.set_citation(experiment.citation);
  if (const std::optional<Need> need = UnmetNeed(experiment, settings.data_folder)) {
    section.set_not_run(absl::StrCat("the data folder has no ", need->folder, "."));
    section.set_enable_command(need->command);
    return absl::OkStatus();
  }
  const pb::Experiment empty = section;
  Context context(settings, result, section);
  absl::Status status = CatchExceptions([&] { return experiment.run(context); });
  context.Finish();
  if (!status.ok()) {
    section = empty;
    section.set_not_run(ValidUtf8(status.message()));
  }
  return status;
}

pb::Result StartResult(const RunSettings& settings, std::string_view revision) {
  std::vector<std::pair<std::string, std::string>> options = {
      {"size", settings.size == Size::kSmoke  ? "smoke"
               : settings.size == Size::kFull ? "full"
                                              : "default"}};
  if (!settings.detectors.empty())
    options.emplace_back("detectors", absl::StrJoin(settings.detectors, ","));
  return runner::NewResult(revision, options, settings.work.device);
}

}  // namespace symbench::benchmark
