// How long work is carried out: threads, cache and progress. None of it changes a result.

#pragma once

#include <functional>
#include <string>

#include "absl/status/status.h"
#include "runner/cache.h"

namespace symbench {

struct WorkOptions {
  int jobs = 1;
  Cache cache{};
};

// ParallelFor, with a progress bar when standard error is a terminal and the work takes a while.
absl::Status ForEachItem(const std::string& label, int count, const WorkOptions& work,
                         const std::function<absl::Status(int)>& body);

}  // namespace symbench
