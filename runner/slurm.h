// Shards as the tasks of a Slurm job array.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runner/shards.h"

namespace symbench::runner {

// The environment variable that tells a task its shard.
inline constexpr char kShardVariable[] = "SYMBENCH_SHARD";

struct SlurmOptions {
  std::vector<std::string> task{};  // The command of every task, run where this process stands.
  std::filesystem::path logs{};     // A folder for the batch script and each task's output.
  std::vector<std::string> sbatch_flags{};
};

// Submits with `sbatch --wait`. The nodes must see the program, the data and the cache under the
// same paths.
Executor SlurmExecutor(SlurmOptions options);

}  // namespace symbench::runner
