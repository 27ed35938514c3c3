// symbench cache

#include <iostream>
#include <memory>

#include "absl/strings/str_format.h"
#include "cli/command.h"

namespace symbench::cli {

Action DeclareCache(CLI::App& command) {
  constexpr double kNoLimitGb = 1e9;
  auto keep_gb = std::make_shared<double>(kNoLimitGb);
  command
      .add_option("--keep", *keep_gb, "Remove what has gone unused longest, down to this many GB")
      ->check(CLI::Range(0.0, kNoLimitGb));
  return [keep_gb](const Shared& shared) {
    if (!(*keep_gb >= 0) || !shared.work.cache.enabled()) {
      return absl::InvalidArgumentError("cache takes a number for --keep, and no --no-cache");
    }
    const runner::Cache::Usage left = shared.work.cache.Trim(static_cast<int64_t>(*keep_gb * 1e9));
    std::cout << absl::StrFormat("The cache holds %d entries in %.3f GB\n", left.entries,
                                 left.bytes / 1e9);
    return absl::OkStatus();
  };
}

}  // namespace symbench::cli
