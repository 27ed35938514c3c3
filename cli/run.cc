// symbench run

#include <algorithm>
#include <iostream>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "benchmark/registry.h"
#include "cli/command.h"
#include "cli/revision.h"
#include "cli/sharding.h"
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
  ShardFlags sharding{};
};

using Experiments = std::vector<const Experiment*>;

absl::StatusOr<Experiments> Choose(const std::vector<std::string>& names) {
  for (const std::string& name : names) RETURN_IF_ERROR(FindExperiment(name).status());
  Experiments chosen;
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

// An experiment is left where it comes to work that only the merge does.
absl::Status EvaluateShard(const Experiments& experiments, const RunSettings& settings) {
  for (const Experiment* experiment : experiments) {
    pb::Result unused;
    absl::Status status = RunExperiment(*experiment, settings, unused);
    if (!status.ok() && !absl::IsCancelled(status)) return status;
  }
  return absl::OkStatus();
}

// The data is known by the names and sizes of its files. Where only a file's content has changed
// since a shard was done, the merge computes what depends on it.
std::string Identity(const Experiments& experiments, const RunSettings& settings) {
  namespace fs = std::filesystem;
  std::set<std::string> parts(settings.detectors.begin(), settings.detectors.end());
  for (const Experiment* experiment : experiments) parts.insert(experiment->name);
  const auto options = fs::directory_options::follow_directory_symlink |
                       fs::directory_options::skip_permission_denied;
  std::error_code ignored;
  for (const auto& entry :
       fs::recursive_directory_iterator(settings.data_folder, options, ignored)) {
    parts.insert(absl::StrCat(entry.path().lexically_relative(settings.data_folder).string(), " ",
                              entry.file_size(ignored)));
  }
  return absl::StrCat(static_cast<int>(settings.size), absl::StrJoin(parts, "\n"));
}

absl::Status Finish(const Experiments& experiments, const RunSettings& settings,
                    const Flags& flags) {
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
  RETURN_IF_ERROR(WriteReport(result, flags.out, settings.work.jobs));
  std::cout << "Report: " << (std::filesystem::path(flags.out) / "index.html").string() << "\n";
  return failures.empty() ? absl::OkStatus() : absl::FailedPreconditionError(failures);
}

absl::Status Run(const Flags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const Experiments experiments, Choose(flags.experiments));
  for (const std::string& name : flags.detectors) RETURN_IF_ERROR(FindDetector(name).status());
  if (flags.sharding.shard == 0) RETURN_IF_ERROR(CreateFolders(flags.out));
  const RunSettings settings{.size = flags.smoke  ? Size::kSmoke
                                     : flags.full ? Size::kFull
                                                  : Size::kDefault,
                             .data_folder = shared.data_folder,
                             .detectors = flags.detectors,
                             .work = shared.work};
  const auto evaluate = [&](const WorkOptions& work) {
    RunSettings of_shard = settings;
    of_shard.work = work;
    return EvaluateShard(experiments, of_shard);
  };
  return RunSharded(flags.sharding, shared.work,
                    {.out = flags.out,
                     .identify = [&] { return Identity(experiments, settings); },
                     .evaluate = evaluate,
                     .finish = [&] { return Finish(experiments, settings, flags); }});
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
  AddShardFlags(command, flags->sharding);
  return [flags](const Shared& shared) { return Run(*flags, shared); };
}

}  // namespace symbench
