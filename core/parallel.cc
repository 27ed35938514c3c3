#include "core/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "opencv2/core/utility.hpp"

namespace symbench {

int AvailableCores() { return std::max(1, cv::getNumberOfCPUs()); }

absl::Status ParallelFor(int count, int jobs, const std::function<absl::Status(int)>& body) {
  std::vector<absl::Status> statuses(count);
  std::atomic<int> next = 0;
  const auto work = [&] {
    for (int index = next++; index < count; index = next++) {
      statuses[index] = CatchExceptions([&] { return body(index); });
      if (!statuses[index].ok()) next = count;
    }
  };
  {
    std::vector<std::jthread> threads;
    for (int i = 1; i < std::min(jobs, count); ++i) threads.emplace_back(work);
    work();
  }
  const auto failure = std::ranges::find_if_not(statuses, &absl::Status::ok);
  return failure == statuses.end() ? absl::OkStatus() : *failure;
}

absl::Status CatchExceptions(const std::function<absl::Status()>& body) {
  try {
    return body();
  } catch (const std::exception& exception) {
    return absl::InternalError(exception.what());
  }
}

}  // namespace symbench
