// The report of an audit: how each detector differs from people, in words, tables and images.

#pragma once

#include <vector>

#include "absl/status/status.h"
#include "benchmark/experiment.h"
#include "human_studies/audit/audit.h"
#include "human_studies/study.h"

namespace symbench::benchmark {

// Audits the method on `images`, and records its provenance.
absl::StatusOr<human_studies::Audit> AuditOn(Context& context, const runner::Method& method,
                                             const datasets::DatasetPtr& images);

// Every detector of the run that finds axes and can do all of `images` within the budget.
absl::StatusOr<std::vector<human_studies::Audit>> AuditAll(Context& context,
                                                           const datasets::DatasetPtr& images,
                                                           const Budget& budget);

// Against the axes that people drew and their votes. The `galleries` detectors that find the most
// of them also get images.
absl::Status AddAxisAudit(Context& context, const human_studies::Study& study,
                          const std::vector<human_studies::Audit>& audits, int galleries);

// Against people's ratings. Every audited image must have one.
absl::Status AddRatingAudit(Context& context, const human_studies::Study& study,
                            const std::vector<human_studies::Audit>& audits, int galleries);

}  // namespace symbench::benchmark
