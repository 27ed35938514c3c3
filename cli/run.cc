// symbench run

#include <algorithm>
#include <iostream>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "api/default_detector.h"
#include "api/revision.h"
#include "benchmark/registry.h"
#include "cli/command.h"
#include "cli/method_flags.h"
#include "cli/sharding.h"
#include "core/status_macros.h"
#include "detectors/registry.h"
#include "reports/finding_text.h"
#include "reports/report.h"
#include "reports/tables.h"
#include "runner/external/open_method.h"

namespace symbench::cli {
namespace {

struct RunFlags {
  std::vector<std::string> experiments{};
  std::vector<std::string> detectors{};
  std::string out = "results";
  bool smoke = false;
  bool full = false;
  ShardFlags sharding{};
  runner::external::ProgramOptions program{};
};

using Experiments = std::vector<const benchmark::Experiment*>;

absl::StatusOr<Experiments> Choose(const std::vector<std::string>& names) {
  for (const std::string& name : names) RETURN_IF_ERROR(benchmark::FindExperiment(name).status());
  Experiments chosen;
  for (const benchmark::Experiment& experiment : benchmark::AllExperiments()) {
    if (names.empty() || std::ranges::count(names, experiment.name) > 0)
      chosen.push_back(&experiment);
  }
  return chosen;
}

void PrintSection(const pb::Experiment& section) {
  std::cout << "== " << section.name() << "\n";
  if (!section.not_run().empty()) {
    std::cout << "Not run: " << section.not_run() << "\n";
    if (!section.enable_command().empty())
      std::cout << "To enable it: " << section.enable_command() << "\n";
  }
  for (const pb::Finding& finding : section.findings()) {
    std::cout << "Finding, " << reports::OutcomeName(finding.outcome()) << ": "
              << finding.statement() << " " << reports::EvidenceText(finding) << "\n";
  }
  if (!section.tables().empty()) std::cout << reports::ToPlainText(section.tables(0));
  for (const pb::Claim& claim : section.claims()) {
    std::cout << (claim.holds() ? "Holds: " : "FAILS: ") << claim.statement() << "\n";
  }
  for (const std::string& note : section.notes()) std::cout << note << "\n";
  std::cout << '\n' << std::flush;
}

// An experiment is left where it comes to work that only the merge does.
absl::Status EvaluateShard(const Experiments& experiments, const benchmark::RunSettings& settings) {
  for (const benchmark::Experiment* experiment : experiments) {
    pb::Result unused;
    absl::Status status = benchmark::RunExperiment(*experiment, settings, unused);
    if (!status.ok() && !absl::IsCancelled(status)) return status;
  }
  return absl::OkStatus();
}

// The data is known by the names and sizes of its files. Where only a file's content has changed
// since a shard was done, the merge computes what depends on it.
std::string Identity(const Experiments& experiments, const benchmark::RunSettings& settings) {
  namespace fs = std::filesystem;
  std::set<std::string> parts(settings.detectors.begin(), settings.detectors.end());
  for (const benchmark::Experiment* experiment : experiments) parts.insert(experiment->name);
  for (const benchmark::OwnMethod& own : settings.own)
    parts.insert(own.method.version + own.method.run);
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

absl::Status FinishRun(const Experiments& experiments, const benchmark::RunSettings& settings,
                       const RunFlags& flags) {
  pb::Result result = benchmark::StartResult(settings, api::kRevision);
  std::string failures;
  for (const benchmark::Experiment* experiment : experiments) {
    const absl::Status status = benchmark::RunExperiment(*experiment, settings, result);
    const pb::Experiment& section = *result.experiments().rbegin();
    PrintSection(section);
    // Absent data is a failure only for an experiment that was asked for by name.
    if (!status.ok() || (!flags.experiments.empty() && !section.not_run().empty())) {
      absl::StrAppend(&failures, failures.empty() ? "" : "\n", section.name(),
                      " did not run: ", section.not_run(),
                      section.enable_command().empty() ? "" : " Try: ", section.enable_command());
    }
  }
  RETURN_IF_ERROR(reports::WriteResultAndReport(result, flags.out, settings.work.jobs));
  for (const benchmark::OwnMethod& own : settings.own) own.method.end_run();
  std::cout << "Report: " << (std::filesystem::path(flags.out) / "index.html").string() << "\n";
  return failures.empty() ? absl::OkStatus() : absl::FailedPreconditionError(failures);
}

absl::Status Run(const RunFlags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const Experiments experiments, Choose(flags.experiments));

  const std::vector<std::string> texts = runner::external::RejoinSettings(flags.detectors);
  const auto fetch = [&](const std::string& detector) {
    if (flags.sharding.shard == 0) api::FetchBackbone(detector, shared);
  };
  std::ranges::for_each(texts, fetch);
  // Shards may run where there is no network, so they get every backbone beforehand.
  if (texts.empty() && flags.sharding.shards > 0) {
    for (const DetectorEntry& entry : detectors::AllDetectors()) fetch(entry.info.name);
  }
  ASSIGN_OR_RETURN(
      std::vector<benchmark::OwnMethod> own,
      benchmark::OpenOwnMethods(texts, flags.program, shared.work, RecheckFor(flags.sharding)));
  if (flags.sharding.shard == 0) RETURN_IF_ERROR(reports::CheckReportFolder(flags.out));
  const benchmark::RunSettings settings{.size = flags.smoke  ? benchmark::Size::kSmoke
                                                : flags.full ? benchmark::Size::kFull
                                                             : benchmark::Size::kDefault,
                                        .data_folder = shared.data_folder,
                                        .detectors = texts,
                                        .work = shared.work,
                                        .own = std::move(own),
                                        .fetch = fetch};
  const auto evaluate = [&](const runner::WorkOptions& work) {
    benchmark::RunSettings of_shard = settings;
    of_shard.work = work;
    return EvaluateShard(experiments, of_shard);
  };
  return RunSharded(flags.sharding, shared.work,
                    {.out = flags.out,
                     .identify = [&] { return Identity(experiments, settings); },
                     .evaluate = evaluate,
                     .finish = [&] { return FinishRun(experiments, settings, flags); }});
}

}  // namespace

Action DeclareRun(CLI::App& command) {
  auto flags = std::make_shared<RunFlags>();
  command.add_option("experiment", flags->experiments, "Experiments to run; all by default");
  command.add_option("--out", flags->out, "The folder to write")->capture_default_str();
  command
      .add_option("--detectors", flags->detectors,
                  "Only these, each as compare takes it, and the blind baselines")
      ->delimiter(',')
      ->allow_extra_args(false);
  CLI::Option* smoke =
      command.add_flag("--smoke", flags->smoke, "The smallest size, as the tests run");
  command.add_flag("--full", flags->full, "The paper's size or more")->excludes(smoke);
  AddProgramFlags(command, flags->program);
  AddShardFlags(command, flags->sharding);
  return [flags](const Shared& shared) { return Run(*flags, shared); };
}

}  // namespace symbench::cli
