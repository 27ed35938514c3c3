// What the commands that report on a study share.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "benchmark/human/audit_findings.h"
#include "cli/command.h"

namespace symbench {

// Built-in detectors, predictions folders or programs, under distinct names. Each must find axes.
absl::StatusOr<std::vector<Candidate>> OpenAudited(const std::vector<std::string>& texts,
                                                   const Study& study);

// Their audits, then those of the blind baselines that are not among them.
absl::StatusOr<std::vector<Audit>> AuditWithBlind(Workbench& bench,
                                                  const std::vector<Candidate>& candidates,
                                                  const DatasetPtr& images);

// Lets `fill` make the findings of one experiment with this name, title and summary, at full size
// and with the blind baselines. Prints its remarks and first table, and writes the result and its
// report to `out`.
absl::Status ReportOnStudy(const Experiment& heading, const std::string& out, const Shared& shared,
                           const std::function<absl::Status(Workbench&)>& fill);

}  // namespace symbench
