#include "api/compare.h"

#include <map>

#include "api/default_detector.h"
#include "api/revision.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "metrics/registry.h"
#include "reports/report.h"
#include "runner/external/open_method.h"
#include "runner/provenance.h"

namespace symbench::api {
namespace {

// Methods that would share a name, such as a/maps and b/maps, go by what was typed.
void TellApart(const std::vector<std::string>& texts, std::vector<runner::Method>& methods) {
  std::map<std::string, int> uses;
  for (const runner::Method& method : methods) ++uses[method.info.name];
  for (size_t i = 0; i < texts.size(); ++i) {
    if (uses[methods[i].info.name] > 1) methods[i].info.name = ValidUtf8(texts[i]);
  }
}

}  // namespace

absl::StatusOr<runner::Comparison> PrepareComparison(const datasets::DatasetPtr& dataset,
                                                     const CompareOptions& compare_options,
                                                     const Options& options) {
  const auto& [detectors, methods, metrics, baselines, images, program, recheck] = compare_options;
  runner::Comparison comparison{images > 0 ? datasets::FixedSample(dataset, images) : dataset,
                                metrics};
  if (comparison.metrics.empty()) {
    const std::vector<std::string>& own = dataset->info().metrics;
    comparison.metrics = own == std::vector<std::string>{"wf1"} ? metrics::Wf1Metrics() : own;
  }
  if (comparison.metrics.empty()) {
    return absl::InvalidArgumentError(dataset->info().name +
                                      " has no measure of its own; give --metrics");
  }

  for (const std::string& text : detectors) {
    FetchBackbone(text, options);
    ASSIGN_OR_RETURN(runner::Method method,
                     runner::external::OpenMethod(
                         text, {.dataset = dataset, .device = options.work.device}, program));
    comparison.methods.push_back(
        runner::Resumable(std::move(method), dataset->info().name, options.work.cache, recheck));
  }
  TellApart(detectors, comparison.methods);
  comparison.methods.insert(comparison.methods.end(), methods.begin(), methods.end());
  const runner::Baselines usual =
      comparison.methods.size() == 1 ? runner::Baselines::kQuick : runner::Baselines::kBlind;
  RETURN_IF_ERROR(runner::CompleteComparison(
      baselines.value_or(usual), dataset, options.work.device, comparison,
      [&](const std::string& name) { FetchBackbone(name, options); }));
  return comparison;
}

absl::StatusOr<ComparisonResult> Compare(const runner::Comparison& comparison,
                                         const std::filesystem::path& out, const Options& options) {
  if (!out.empty()) RETURN_IF_ERROR(reports::CheckReportFolder(out));
  ComparisonResult compared = {
      runner::NewResult(kRevision, {{"size", "full"}}, options.work.device)};
  compared.failures = runner::RunComparison(comparison, options.work, compared.result);
  if (!out.empty())
    RETURN_IF_ERROR(reports::WriteResultAndReport(compared.result, out, options.work.jobs));
  for (const runner::Method& method : comparison.methods) method.end_run();
  return compared;
}

}  // namespace symbench::api
