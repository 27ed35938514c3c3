// Splitting long work into shards that share the cache.
//
// A shard detects and scores its images into the cache, and then leaves a receipt there that lists
// the entries it needs. It is finished while the receipt and all those entries exist, so doing one
// twice, or again after a kill, costs little and changes nothing. Merging is the unsharded work on
// that cache, so it gives the same scores.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "runner/work.h"

namespace symbench::runner {

struct Job {
  std::string identity{};  // Names the code, the options and the data.
  int shards = 1;
  WorkOptions work{};  // Its cache must be enabled.
  // Does the work, of one shard or of all, with the options that it is given.
  std::function<absl::Status(const WorkOptions&)> evaluate{};
};

// Does the shard with this number, from 1, unless it is finished. Every executor comes to this.
absl::Status RunShard(const Job& job, int number);

std::vector<int> MissingShards(const Job& job);

// An error that lists the missing shards, if there are any.
absl::Status RefuseGaps(const Job& job);

// Has the shards with these numbers done somewhere, and waits. That one failed need be no error.
using Executor = std::function<absl::Status(const std::vector<int>& numbers)>;

// One shard after another, on this process's threads.
Executor LocalExecutor(const Job& job);

// Hands the missing shards to the executor, and again those still missing, up to `attempts` times.
absl::Status FinishShards(const Job& job, const Executor& executor, int attempts);

}  // namespace symbench::runner
