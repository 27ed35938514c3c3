#include "cli/sharding.h"

#include <fstream>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "platform/file.h"
#include "runner/shards.h"
#include "runner/slurm.h"

namespace symbench::cli {
namespace {

constexpr char kProgram[] = "/proc/self/exe";

std::vector<std::string> OwnArguments() {
  std::ifstream file("/proc/self/cmdline");
  std::vector<std::string> words;
  for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
  words.erase(words.begin());
  return words;
}

absl::StatusOr<runner::Job> MakeJob(int shards, const runner::WorkOptions& work,
                                    const ShardedCommand& command) {
  if (!work.cache.enabled()) {
    return absl::InvalidArgumentError("shards meet in the cache, so --shards excludes --no-cache");
  }
  ASSIGN_OR_RETURN(const std::string program, platform::ReadFile(kProgram));
  ASSIGN_OR_RETURN(const std::string identity, command.identify());
  return runner::Job{Sha256Of({program, identity}), shards, work, command.evaluate};
}

}  // namespace

void AddShardFlags(CLI::App& command, ShardFlags& flags) {
  const std::string group = "Shards";
  CLI::Option* shards =
      command.add_option("--shards", flags.shards, "Split the images into this many")
          ->check(CLI::Range(1, 1000))
          ->group(group);
  for (CLI::Option* option :
       {command.add_option("--shard", flags.shard, "Only do this one, from 1, into the cache")
            ->check(CLI::Range(1, 1000))
            ->envname(runner::kShardVariable),
        command
            .add_flag("--merge", flags.merge,
                      "Only write the report; refused if a shard is missing")
            ->excludes("--shard"),
        command.add_option("--attempts", flags.attempts, "How often a failing shard is tried")
            ->check(CLI::Range(1, 100))
            ->capture_default_str()}) {
    option->needs(shards)->group(group);
  }
  command
      .add_option("--executor", flags.executor,
                  "What does the missing shards; slurm makes 16 unless told")
      ->check(CLI::IsMember({"local", "slurm"}))
      ->capture_default_str()
      ->group(group);
  command.add_option("--sbatch", flags.sbatch, "A flag for sbatch, as --sbatch=--time=30")
      ->allow_extra_args(false)
      ->group(group);
}

runner::Recheck RecheckFor(const ShardFlags& flags) {
  if (flags.shard > 0 || flags.merge) return runner::Recheck::kNever;
  return flags.executor == "slurm" ? runner::Recheck::kIfItRuns : runner::Recheck::kAlways;
}

absl::Status RunSharded(const ShardFlags& flags, const runner::WorkOptions& work,
                        const ShardedCommand& command) {
  const bool slurm = flags.executor == "slurm";
  if (!slurm && !flags.sbatch.empty())
    return absl::InvalidArgumentError("--sbatch needs --executor slurm");
  if (!slurm && flags.shards == 0) return command.finish();
  ASSIGN_OR_RETURN(const runner::Job job,
                   MakeJob(flags.shards > 0 ? flags.shards : 16, work, command));
  if (flags.shard > job.shards) {
    return absl::InvalidArgumentError(
        absl::StrCat("--shard is ", flags.shard, "; expected 1 to ", job.shards));
  }
  if (flags.shard > 0) {
    RETURN_IF_ERROR(runner::RunShard(job, flags.shard));
    std::cout << "Shard " << flags.shard << " of " << job.shards << " is finished\n";
    return absl::OkStatus();
  }
  runner::Executor executor = runner::LocalExecutor(job);
  if (slurm) {
    runner::SlurmOptions options = {"", OwnArguments(), command.out / "slurm", flags.sbatch};
    ASSIGN_OR_RETURN(options.program, platform::ReadFile(kProgram));
    if (flags.shards == 0)
      options.arguments.insert(options.arguments.end(), {"--shards", absl::StrCat(job.shards)});
    executor = runner::SlurmExecutor(job, std::move(options));
  }
  RETURN_IF_ERROR(runner::FinishShards(job, executor, flags.merge ? 0 : flags.attempts));
  return command.finish();
}

}  // namespace symbench::cli
