// The report of an audit: how each detector differs from people, in words, tables and pictures.

#pragma once

#include <vector>

#include "absl/status/status.h"
#include "benchmark/experiment.h"
#include "human_studies/audit/audit.h"
#include "human_studies/study.h"

namespace symbench {

// Audits the candidate on `images`, and records its provenance.
absl::StatusOr<Audit> AuditOn(Workbench& bench, const Candidate& candidate,
                              const DatasetPtr& images);

// Every detector of the run that finds axes, each on as many of `images` as the budget allows.
absl::StatusOr<std::vector<Audit>> AuditAll(Workbench& bench, const DatasetPtr& images,
                                            const Budget& budget);

// Against the axes that people drew and their votes. The `galleries` detectors that find the most
// of them also get pictures.
absl::Status AddAxisAudit(Workbench& bench, const Study& study, const std::vector<Audit>& audits,
                          int galleries);

// Against people's ratings. Every audited image must have one.
absl::Status AddRatingAudit(Workbench& bench, const Study& study, const std::vector<Audit>& audits,
                            int galleries);

}  // namespace symbench
