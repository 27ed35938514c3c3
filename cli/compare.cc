// symbench compare, and symbench check

#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "benchmark/comparison.h"
#include "benchmark/wf1_findings.h"
#include "cli/command.h"
#include "cli/revision.h"
#include "cli/sharding.h"
#include "core/status_macros.h"
#include "io/file.h"
#include "io/text.h"
#include "reports/report.h"
#include "reports/result_file.h"
#include "reports/tables.h"
#include "runner/catalogue.h"
#include "runner/diagnosis.h"
#include "runner/external/contender.h"

namespace symbench {
namespace {

constexpr char kWays[] =
    "A built-in detector, a predictions folder, an ONNX or TorchScript file, a program or a "
    "command in quotes";

struct Flags {
  std::vector<std::string> contenders{};
  std::string dataset{};
  std::string out = "comparison";
  std::vector<std::string> metrics{};
  std::string baselines{};
  int images = 0;
  ProgramOptions program{};
  ShardFlags sharding{};
};

void AddTimeLimit(CLI::App& command, ProgramOptions& program) {
  command
      .add_option("--time-limit", program.time_limit_s, "Seconds that a program has for a picture")
      ->check(CLI::Range(0.01, 1e6))
      ->capture_default_str();
}

Baselines BaselinesFrom(const Flags& flags) {
  if (flags.baselines.empty())
    return flags.contenders.size() == 1 ? Baselines::kQuick : Baselines::kBlind;
  return flags.baselines == "all"     ? Baselines::kAll
         : flags.baselines == "quick" ? Baselines::kQuick
                                      : Baselines::kBlind;
}

// Contenders that would share a name, such as a/maps and b/maps, go by what was typed.
void TellApart(const std::vector<std::string>& texts, std::vector<Candidate>& contenders) {
  std::map<std::string, int> uses;
  for (const Candidate& contender : contenders) ++uses[contender.info.name];
  for (size_t i = 0; i < texts.size(); ++i) {
    if (uses[contenders[i].info.name] > 1) contenders[i].info.name = ValidUtf8(texts[i]);
  }
}

absl::StatusOr<Comparison> Prepare(const Flags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const DatasetPtr whole, OpenDataset(flags.dataset, shared.data_folder));
  Comparison comparison{flags.images > 0 ? FixedSample(whole, flags.images) : whole, flags.metrics};
  if (comparison.metrics.empty()) {
    const std::vector<std::string>& own = whole->info().metrics;
    comparison.metrics = own == std::vector<std::string>{"wf1"} ? Wf1Metrics() : own;
  }
  if (comparison.metrics.empty())
    return absl::InvalidArgumentError(flags.dataset + " has no measure of its own; give --metrics");
  for (const std::string& text : flags.contenders) {
    ASSIGN_OR_RETURN(comparison.contenders.emplace_back(),
                     OpenContender(text, whole, flags.program));
  }
  TellApart(flags.contenders, comparison.contenders);
  RETURN_IF_ERROR(CompleteComparison(BaselinesFrom(flags), whole, comparison));
  return comparison;
}

absl::Status Finish(const Comparison& comparison, const Flags& flags, const Shared& shared) {
  const RunSettings settings{.size = Size::kFull, .work = shared.work};
  pb::Result result = StartResult(settings, kRevision);
  absl::Status status = RunComparison(comparison, settings, result);
  RETURN_IF_ERROR(WriteResult(result, flags.out));
  RETURN_IF_ERROR(WriteReport(result, flags.out, shared.work.jobs));
  for (const pb::Table& table : result.experiments(0).tables()) {
    if (table.name() != "time") std::cout << ToPlainText(table) << "\n";
  }
  for (const std::string& note : result.experiments(0).notes()) std::cout << note << "\n";
  for (const Candidate& contender : comparison.contenders) {
    if (contender.clock == nullptr || !shared.work.cache.enabled() ||
        !flags.program.depends.empty())
      continue;
    std::cout << "Answers of " << contender.info.name
              << " are cached until a file in its command changes; name what else it reads with "
                 "--depends.\n";
  }
  std::cout << "Report: " << (std::filesystem::path(flags.out) / "index.html").string() << "\n";
  return status;
}

absl::Status Compare(const Flags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const Comparison comparison, Prepare(flags, shared));
  if (flags.sharding.shard == 0) RETURN_IF_ERROR(CreateFolders(flags.out));
  const auto evaluate = [&](const WorkOptions& work) {
    pb::Result unused;
    return RunComparison(comparison, {.work = work}, unused);
  };
  return RunSharded(flags.sharding, shared.work,
                    {.out = flags.out,
                     .identify = [&] { return IdentityOf(comparison, shared.work.jobs); },
                     .evaluate = evaluate,
                     .finish = [&] { return Finish(comparison, flags, shared); }});
}

absl::Status Check(const Flags& flags, const Shared& shared) {
  DatasetPtr dataset = CheckScenes();
  if (!flags.dataset.empty()) {
    ASSIGN_OR_RETURN(dataset, OpenDataset(flags.dataset, shared.data_folder));
  } else if (std::error_code ignored; std::filesystem::is_directory(flags.contenders[0], ignored)) {
    return absl::InvalidArgumentError(
        "to check a predictions folder, name its data set with --dataset");
  }
  ASSIGN_OR_RETURN(const Candidate candidate,
                   OpenContender(flags.contenders[0], dataset, flags.program));
  const Diagnosis diagnosis = Diagnose(candidate, *FixedSample(dataset, 32), shared.work.jobs);
  if (!diagnosis.faults.empty())
    return absl::FailedPreconditionError(absl::StrJoin(diagnosis.faults, "\nsymbench: "));
  std::cout << candidate.info.name << ": no fault found. Its best axis or centre is a true one in "
            << diagnosis.hits << " of " << diagnosis.images << " pictures"
            << (4 * diagnosis.hits < diagnosis.images ? ", too few to vouch for its coordinates.\n"
                                                      : ".\n");
  return absl::OkStatus();
}

}  // namespace

Action DeclareCompare(CLI::App& command) {
  auto flags = std::make_shared<Flags>(Flags{.dataset = "mirrored_scenes"});
  command.add_option("detector", flags->contenders, kWays)->required();
  command.add_option("--dataset", flags->dataset, "A data set's name or folder")
      ->capture_default_str();
  command.add_option("--out", flags->out, "The folder to write")->capture_default_str();
  command
      .add_option("--metrics", flags->metrics,
                  "Separated by commas, and the first ranks; the data set's own by default")
      ->delimiter(',')
      ->allow_extra_args(false);
  command
      .add_option("--baselines", flags->baselines,
                  "Built-in detectors to add; quick for one detector, else blind")
      ->check(CLI::IsMember({"blind", "quick", "all"}));
  command.add_option("--images", flags->images, "Only a fixed sample of this many")
      ->check(CLI::PositiveNumber);
  AddTimeLimit(command, flags->program);
  command.add_option("--depends", flags->program.depends, "A file or folder that a program reads")
      ->check(CLI::ExistingPath)
      ->allow_extra_args(false);
  AddShardFlags(command, flags->sharding);
  return [flags](const Shared& shared) { return Compare(*flags, shared); };
}

Action DeclareCheck(CLI::App& command) {
  auto flags = std::make_shared<Flags>();
  command.add_option("detector", flags->contenders, kWays)->required()->expected(1);
  command.add_option("--dataset", flags->dataset,
                     "Up to 32 images of this set, in place of generated scenes");
  AddTimeLimit(command, flags->program);
  return [flags](const Shared& shared) { return Check(*flags, shared); };
}

}  // namespace symbench
