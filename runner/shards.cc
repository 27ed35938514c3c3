#include "runner/shards.h"

#include <algorithm>
#include <iostream>
#include <mutex>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/hash.h"
#include "core/status_macros.h"

namespace symbench::runner {
namespace {

std::string ReceiptKey(const Job& job, int number) {
  return Sha256Of({"receipt", job.identity, absl::StrCat(number, "/", job.shards)});
}

bool Finished(const Job& job, int number) {
  const Cache& cache = job.work.cache;
  const std::optional<std::string> receipt = cache.Get(ReceiptKey(job, number));
  if (!receipt) return false;
  const std::vector<std::string> keys = absl::StrSplit(*receipt, '\n', absl::SkipEmpty());
  return std::ranges::all_of(keys, [&](const std::string& key) { return cache.Has(key); });
}

}  // namespace

absl::Status RunShard(const Job& job, int number) {
  if (Finished(job, number)) return absl::OkStatus();
  std::mutex mutex;
  std::set<std::string> keys;
  const auto note = [&](const std::string& key) {
    const std::scoped_lock lock(mutex);
    keys.insert(key);
  };
  RETURN_IF_ERROR(
      job.evaluate({job.work.jobs, job.work.cache.WatchedBy(note), Shard{number, job.shards}}));
  job.work.cache.Put(ReceiptKey(job, number), absl::StrJoin(keys, "\n"));
  if (Finished(job, number)) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat("the cache did not keep the work of shard ", number));
}

std::vector<int> MissingShards(const Job& job) {
  std::vector<int> missing;
  for (int number = 1; number <= job.shards; ++number) {
    if (!Finished(job, number)) missing.push_back(number);
  }
  return missing;
}

absl::Status RefuseGaps(const Job& job) {
  const std::vector<int> missing = MissingShards(job);
  if (missing.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "cannot merge: of ", job.shards, " shards, these are missing: ", absl::StrJoin(missing, ","),
      ". Each needs the same program, arguments, data and --cache-dir. A program's answers serve "
      "one merge"));
}

Executor LocalExecutor(const Job& job) {
  return [job](const std::vector<int>& numbers) {
    for (const int number : numbers) {
      const absl::Status status = RunShard(job, number);
      if (!status.ok())
        std::cerr << "symbench: shard " << number << ": " << status.message() << "\n";
    }
    return absl::OkStatus();
  };
}

absl::Status FinishShards(const Job& job, const Executor& executor, int attempts) {
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const std::vector<int> missing = MissingShards(job);
    if (missing.empty()) return absl::OkStatus();
    RETURN_IF_ERROR(executor(missing));
  }
  return RefuseGaps(job);
}

}  // namespace symbench::runner
