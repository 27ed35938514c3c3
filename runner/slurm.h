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
  std::string program{};                 // The bytes of the program that every task runs.
  std::vector<std::string> arguments{};  // It is run with these, where this process stands.
  std::filesystem::path logs{};  // A folder for each task's output, and the job's own files.
  std::vector<std::string>
      sbatch_flags{};  // Of an --array among them, only a limit such as %8 counts.
};

// Submits with `sbatch --wait`, or waits for the array that an interrupted command submitted for
// the same job. Tasks run a copy of the program, so that it may be rebuilt meanwhile, and are told
// the variables that paths depend on. The nodes must see the environment, the data and the cache
// under the same paths.
Executor SlurmExecutor(const Job& job, SlurmOptions options);

}  // namespace symbench::runner
