// The flags by which `run` and `compare` split their work.

#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/command.h"
#include "runner/resumption.h"

namespace symbench::cli {

struct ShardFlags {
  int shards = 0;  // 0 for work in one piece.
  int shard = 0;
  bool merge = false;
  std::string executor = "local";
  int attempts = 2;
  std::vector<std::string> sbatch{};
};

void AddShardFlags(CLI::App& command, ShardFlags& flags);

runner::Recheck RecheckFor(const ShardFlags& flags);

struct ShardedCommand {
  std::filesystem::path out{};
  // Names its options and data. Called only if the work is split.
  std::function<absl::StatusOr<std::string>()> identify{};
  // Does one shard.
  std::function<absl::Status(const runner::WorkOptions&)> evaluate{};
  // Does whatever the cache lacks, and writes the report.
  std::function<absl::Status()> finish{};
};

// Does one shard; or else sees that none is missing, and finishes.
absl::Status RunSharded(const ShardFlags& flags, const runner::WorkOptions& work,
                        const ShardedCommand& command);

}  // namespace symbench::cli
