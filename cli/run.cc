// symbench run

#include <algorithm>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/registry.h"
#include "cli/command.h"
#include "cli/revision.h"
#include "core/status_macros.h"
#include "detectors/registry.h"
#include "io/file.h"
#include "reports/report.h"
#include "reports/result_file.h"
#include "reports/tables.h"

namespace symbench {
namespace {

struct Flags {
  std::vector<std::string> experiments{};
  std::vector<std::string> detectors{};
  std::string out = "results";
  bool smoke = false;
  bool full = false;
};

absl::StatusOr<std::vector<const Experiment*>> Choose(const std::vector<std::string>& names) {
  for (const std::string& name : names) RETURN_IF_ERROR(FindExperiment(name).status());
  std::vector<const Experiment*> chosen;
  for (const Experiment& experiment : AllExperiments()) {
    if (names.empty() || std::ranges::count(names, experiment.name) > 0)
      chosen.push_back(&experiment);
  }
  return chosen;
}

void Print(const pb::Experiment& findings) {
  std::cout << "== " << findings.name() << "\n";
  if (!findings.not_run().empty()) {
    std::cout << "Not run: " << findings.not_run() << "\n";
    if (!findings.enable_command().empty())
      std::cout << "To enable it: " << findings.enable_command() << "\n";
  }
  if (!findings.tables().empty()) std::cout << ToPlainText(findings.tables(0));
  for (const pb::Claim& claim : findings.claims()) {
    std::cout << (claim.holds() ? "Holds: " : "FAILS: ") << claim.statement() << "\n";
  }
  for (const std::string& note : findings.notes()) std::cout << note << "\n";
  std::cout << '\n' << std::flush;
}

absl::Status Run(const Flags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const std::vector<const Experiment*> experiments, Choose(flags.experiments));
  for (const std::string& name : flags.detectors) RETURN_IF_ERROR(FindDetector(name).status());
  RETURN_IF_ERROR(CreateFolders(flags.out));
  const RunSettings settings{.size = flags.smoke  ? Size::kSmoke
                                     : flags.full ? Size::kFull
                                                  : Size::kDefault,
                             .data_folder = shared.data_folder,
                             .detectors = flags.detectors,
                             .work = shared.work};
  pb::Result result = StartResult(settings, kRevision);
  std::string failures;
  for (const Experiment* experiment : experiments) {
    const absl::Status status = RunExperiment(*experiment, settings, result);
    const pb::Experiment& findings = *result.experiments().rbegin();
    Print(findings);
    // Absent data is a failure only for an experiment that was asked for by name.
    if (!status.ok() || (!flags.experiments.empty() && !findings.not_run().empty())) {
      absl::StrAppend(&failures, failures.empty() ? "" : "\n", findings.name(),
                      " did not run: ", findings.not_run(),
                      findings.enable_command().empty() ? "" : " Try: ", findings.enable_command());
    }
  }
  RETURN_IF_ERROR(WriteResult(result, flags.out));
  RETURN_IF_ERROR(WriteReport(result, flags.out, shared.work.jobs));
  std::cout << "Report: " << (std::filesystem::path(flags.out) / "index.html").string() << "\n";
  return failures.empty() ? absl::OkStatus() : absl::FailedPreconditionError(failures);
}

}  // namespace

Action DeclareRun(CLI::App& command) {
  auto flags = std::make_shared<Flags>();
  command.add_option("experiment", flags->experiments, "Experiments to run; all by default");
  command.add_option("--out", flags->out, "The folder to write")->capture_default_str();
  command.add_option("--detectors", flags->detectors, "Only these, and the blind baselines")
      ->delimiter(',')
      ->allow_extra_args(false);
  CLI::Option* smoke =
      command.add_flag("--smoke", flags->smoke, "The smallest size, as the tests run");
  command.add_flag("--full", flags->full, "The paper's size or more")->excludes(smoke);
  return [flags](const Shared& shared) { return Run(*flags, shared); };
}

}  // namespace symbench
