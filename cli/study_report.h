// What the commands that report on a study share.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "benchmark/own/audit_tables.h"
#include "cli/command.h"

namespace symbench::cli {

// Built-in detectors, predictions folders or programs, under distinct names. Each must find axes.
absl::StatusOr<std::vector<runner::Method>> OpenAudited(const std::vector<std::string>& texts,
                                                        const human_studies::Study& study,
                                                        const runner::WorkOptions& work);

// Their audits, then those of the blind baselines that are not among them.
absl::StatusOr<std::vector<human_studies::Audit>> AuditWithBlind(
    benchmark::Context& context, const std::vector<runner::Method>& methods,
    const datasets::DatasetPtr& images);

// Lets `fill` make the findings of one experiment with this name, title and summary, at full size
// and with the blind baselines. Prints its remarks and first table, and writes the result and its
// report to `out`, which ends the runs of `methods`.
absl::Status ReportOnStudy(const benchmark::Experiment& heading, const human_studies::Study& study,
                           const std::vector<runner::Method>& methods, const std::string& out,
                           const Shared& shared,
                           const std::function<absl::Status(benchmark::Context&)>& fill);

void AddScaleFlag(CLI::App& command, std::optional<datasets::RatingScale>& scale);

}  // namespace symbench::cli
