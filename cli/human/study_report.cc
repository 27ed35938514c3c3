#include "cli/human/study_report.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/revision.h"
#include "core/status_macros.h"
#include "io/file.h"
#include "reports/report.h"
#include "reports/result_file.h"
#include "reports/tables.h"
#include "runner/external/contender.h"

namespace symbench {

absl::StatusOr<std::vector<Candidate>> OpenAudited(const std::vector<std::string>& texts,
                                                   const Study& study) {
  std::vector<Candidate> candidates;
  std::map<std::string, int> namesakes;
  for (const std::string& text : texts) {
    ASSIGN_OR_RETURN(Candidate candidate, OpenContender(text, study.dataset, {}));
    if (!candidate.info.finds_axes)
      return absl::InvalidArgumentError(text + " holds no predictions of axes");
    if (const int count = ++namesakes[candidate.info.name]; count > 1)
      absl::StrAppend(&candidate.info.name, " (", count, ")");
    candidates.push_back(std::move(candidate));
  }
  return candidates;
}

absl::StatusOr<std::vector<Audit>> AuditWithBlind(Workbench& bench,
                                                  const std::vector<Candidate>& candidates,
                                                  const DatasetPtr& images) {
  std::vector<Audit> audits;
  for (const Candidate& candidate : candidates) {
    ASSIGN_OR_RETURN(audits.emplace_back(), AuditOn(bench, candidate, images));
  }
  ASSIGN_OR_RETURN(std::vector<Audit> blind, AuditAll(bench, images, {}));
  for (Audit& baseline : blind) {
    const auto name_of = [](const Candidate& candidate) { return candidate.info.name; };
    if (std::ranges::count(candidates, baseline.detector.name, name_of) == 0)
      audits.push_back(std::move(baseline));
  }
  return audits;
}

absl::Status ReportOnStudy(const Experiment& heading, const std::string& out, const Shared& shared,
                           const std::function<absl::Status(Workbench&)>& fill) {
  RETURN_IF_ERROR(CreateFolders(out));
  RunSettings settings{.size = Size::kFull, .data_folder = shared.data_folder, .work = shared.work};
  pb::Result result = StartResult(settings, kRevision);
  settings.detectors = {"centre_line"};
  pb::Experiment& findings = *result.add_experiments();
  findings.set_name(heading.name);
  findings.set_title(heading.title);
  findings.set_summary(heading.summary);
  findings.set_citation(heading.citation);
  Workbench bench(settings, result, findings);
  RETURN_IF_ERROR(fill(bench));
  RETURN_IF_ERROR(WriteResult(result, out));
  RETURN_IF_ERROR(WriteReport(result, out, shared.work.jobs));
  for (const std::string& note : findings.notes()) std::cout << note << "\n";
  std::cout << "\n" << ToPlainText(findings.tables(0));
  std::cout << "Report: " << (std::filesystem::path(out) / "index.html").string() << "\n";
  return absl::OkStatus();
}

}  // namespace symbench
