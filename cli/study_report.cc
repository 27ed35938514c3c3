#include "cli/study_report.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "api/revision.h"
#include "core/status_macros.h"
#include "reports/report.h"
#include "reports/tables.h"
#include "runner/external/open_method.h"
#include "runner/resumption.h"

namespace symbench::cli {

absl::StatusOr<std::vector<runner::Method>> OpenAudited(const std::vector<std::string>& texts,
                                                        const human_studies::Study& study,
                                                        const runner::WorkOptions& work) {
  std::vector<runner::Method> methods;
  std::map<std::string, int> namesakes;
  for (const std::string& text : texts) {
    ASSIGN_OR_RETURN(
        runner::Method method,
        runner::external::OpenMethod(text, {.dataset = study.dataset, .device = work.device}));
    if (!method.info.finds_axes)
      return absl::InvalidArgumentError(text + " holds no predictions of axes");
    if (const int count = ++namesakes[method.info.name]; count > 1)
      absl::StrAppend(&method.info.name, " (", count, ")");
    methods.push_back(runner::Resumable(std::move(method), study.dataset->info().name, work.cache));
  }
  return methods;
}

absl::StatusOr<std::vector<human_studies::Audit>> AuditWithBlind(
    benchmark::Context& context, const std::vector<runner::Method>& methods,
    const datasets::DatasetPtr& images) {
  std::vector<human_studies::Audit> audits;
  for (const runner::Method& method : methods) {
    ASSIGN_OR_RETURN(audits.emplace_back(), benchmark::AuditOn(context, method, images));
  }
  ASSIGN_OR_RETURN(std::vector<human_studies::Audit> blind,
                   benchmark::AuditAll(context, images, {}));
  for (human_studies::Audit& baseline : blind) {
    const auto name_of = [](const runner::Method& method) { return method.info.name; };
    if (std::ranges::count(methods, baseline.detector.name, name_of) == 0)
      audits.push_back(std::move(baseline));
  }
  return audits;
}

absl::Status ReportOnStudy(const benchmark::Experiment& heading, const human_studies::Study& study,
                           const std::vector<runner::Method>& methods, const std::string& out,
                           const Shared& shared,
                           const std::function<absl::Status(benchmark::Context&)>& fill) {
  RETURN_IF_ERROR(reports::CheckReportFolder(out));
  benchmark::RunSettings settings{
      .size = benchmark::Size::kFull, .data_folder = shared.data_folder, .work = shared.work};
  pb::Result result = benchmark::StartResult(settings, api::kRevision);
  settings.detectors = {"centre_line"};
  pb::Experiment& section = *result.add_experiments();
  section.set_name(heading.name);
  section.set_title(heading.title);
  section.set_summary(heading.summary);
  section.set_citation(heading.citation);
  benchmark::Context context(settings, result, section);
  if (!study.scale_note.empty()) context.Note(study.scale_note);
  RETURN_IF_ERROR(fill(context));
  RETURN_IF_ERROR(reports::WriteResultAndReport(result, out, shared.work.jobs));
  for (const runner::Method& method : methods) method.end_run();
  for (const std::string& note : section.notes()) std::cout << note << "\n";
  std::cout << "\n" << reports::ToPlainText(section.tables(0));
  std::cout << "Report: " << (std::filesystem::path(out) / "index.html").string() << "\n";
  return absl::OkStatus();
}

void AddScaleFlag(CLI::App& command, std::optional<datasets::RatingScale>& scale) {
  const auto read = [&scale](const std::vector<double>& ends) {
    if (!(ends[0] < ends[1]) || !std::isfinite(ends[1] - ends[0]))
      throw CLI::ValidationError("--scale", "expected LOW,HIGH");
    scale = {ends[0], ends[1]};
  };
  command
      .add_option_function<std::vector<double>>(
          "--scale", read, "LOW,HIGH: the scale of the ratings. A number outside it is no answer")
      ->expected(2)
      ->delimiter(',')
      ->allow_extra_args(false);
}

}  // namespace symbench::cli
