// Running independent items on several threads.

#pragma once

#include <functional>

#include "absl/status/status.h"

namespace symbench {

// The number of processors that this process may use.
int AvailableCores();

// Calls `body` for each index below `count` on up to `jobs` threads. After a failure no new item
// starts, and the error of the lowest index is returned, whatever the number of threads. An
// exception in `body` counts as its failure.
absl::Status ParallelFor(int count, int jobs, const std::function<absl::Status(int)>& body);

// Runs `body`, turning an exception from a library into an error.
absl::Status CatchExceptions(const std::function<absl::Status()>& body);

}  // namespace symbench
