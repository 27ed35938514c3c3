// symbench compare, and symbench check

#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "api/compare.h"
#include "cli/command.h"
#include "cli/method_flags.h"
#include "cli/sharding.h"
#include "core/status_macros.h"
#include "reports/report.h"
#include "reports/tables.h"
#include "runner/diagnosis.h"
#include "runner/external/open_method.h"

namespace symbench::cli {
namespace {

struct CompareFlags {
  api::CompareOptions options{};
  std::string dataset{};
  std::string out = "comparison";
  ShardFlags sharding{};
};

absl::Status FinishComparison(const runner::Comparison& comparison, const CompareFlags& flags,
                              const Shared& shared) {
  ASSIGN_OR_RETURN(const api::ComparisonResult compared,
                   api::Compare(comparison, flags.out, shared));
  const pb::Result& result = compared.result;
  for (const pb::Table& table : result.experiments(0).tables()) {
    if (table.name() != "time") std::cout << reports::ToPlainText(table) << "\n";
  }
  for (const std::string& note : result.experiments(0).notes()) std::cout << note << "\n";
  std::cout << "Report: " << (std::filesystem::path(flags.out) / "index.html").string() << "\n";
  return compared.failures;
}

absl::Status Compare(const CompareFlags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset, api::OpenDataset(flags.dataset, shared));

  api::CompareOptions options = flags.options;
  options.recheck = RecheckFor(flags.sharding);
  ASSIGN_OR_RETURN(const runner::Comparison comparison,
                   api::PrepareComparison(dataset, options, shared));

  if (flags.sharding.shard == 0) RETURN_IF_ERROR(reports::CheckReportFolder(flags.out));
  const auto evaluate = [&](const runner::WorkOptions& work) {
    pb::Result unused;
    return runner::RunComparison(comparison, work, unused);
  };
  return RunSharded(flags.sharding, shared.work,
                    {.out = flags.out,
                     .identify = [&] { return runner::IdentityOf(comparison, shared.work.jobs); },
                     .evaluate = evaluate,
                     .finish = [&] { return FinishComparison(comparison, flags, shared); }});
}

absl::Status Check(const CompareFlags& flags, const Shared& shared) {
  datasets::DatasetPtr dataset = runner::CheckScenes();
  if (!flags.dataset.empty()) {
    ASSIGN_OR_RETURN(dataset, api::OpenDataset(flags.dataset, shared));
  } else if (std::error_code ignored;
             std::filesystem::is_directory(flags.options.detectors[0], ignored)) {
    return absl::InvalidArgumentError(
        "to check a predictions folder, name its data set with --dataset");
  }
  ASSIGN_OR_RETURN(const runner::Method method,
                   runner::external::OpenMethod(flags.options.detectors[0],
                                                {.dataset = dataset, .device = shared.work.device},
                                                flags.options.program));
  const runner::Diagnosis diagnosis =
      runner::Diagnose(method, *datasets::FixedSample(dataset, 32), shared.work.jobs);
  if (!diagnosis.faults.empty())
    return absl::FailedPreconditionError(absl::StrJoin(diagnosis.faults, "\nsymbench: "));
  std::cout << method.info.name << ": no fault found. Its best axis or centre is a true one in "
            << diagnosis.hits << " of " << diagnosis.images << " images"
            << (4 * diagnosis.hits < diagnosis.images ? ", too few to vouch for its coordinates.\n"
                                                      : ".\n");
  return absl::OkStatus();
}

}  // namespace

Action DeclareCompare(CLI::App& command) {
  auto flags = std::make_shared<CompareFlags>(CompareFlags{.dataset = "mirrored_scenes"});
  command.add_option("detector", flags->options.detectors, kWays)->required();
  command.add_option("--dataset", flags->dataset, "A data set's name or folder")
      ->capture_default_str();
  command.add_option("--out", flags->out, "The folder to write")->capture_default_str();
  command
      .add_option("--metrics", flags->options.metrics,
                  "Separated by commas, and the first ranks; the data set's own by default")
      ->delimiter(',')
      ->allow_extra_args(false);
  command
      .add_option_function<std::string>(
          "--baselines",
          [flags](const std::string& word) {
            flags->options.baselines = word == "all"     ? runner::Baselines::kAll
                                       : word == "quick" ? runner::Baselines::kQuick
                                                         : runner::Baselines::kBlind;
          },
          "Built-in detectors to add; quick for one detector, else blind")
      ->check(CLI::IsMember({"blind", "quick", "all"}));
  command.add_option("--images", flags->options.images, "Only a fixed sample of this many")
      ->check(CLI::PositiveNumber);
  AddProgramFlags(command, flags->options.program);
  AddShardFlags(command, flags->sharding);
  return [flags](const Shared& shared) { return Compare(*flags, shared); };
}

Action DeclareCheck(CLI::App& command) {
  auto flags = std::make_shared<CompareFlags>();
  command.add_option("detector", flags->options.detectors, kWays)->required()->expected(1);
  command.add_option("--dataset", flags->dataset,
                     "Up to 32 images of this set, in place of generated scenes");
  AddTimeLimit(command, flags->options.program);
  return [flags](const Shared& shared) { return Check(*flags, shared); };
}

}  // namespace symbench::cli
