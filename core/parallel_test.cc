#include "core/parallel.h"

#include <stdexcept>
#include <string>
#include <vector>

#include "core/status_matchers.h"

namespace symbench {
namespace {

TEST(ParallelFor, RunsEachItemOnce) {
  std::vector<int> runs(500);
  EXPECT_OK(ParallelFor(500, 4, [&](int i) {
    ++runs[i];
    return absl::OkStatus();
  }));
  EXPECT_THAT(runs, testing::Each(1));
}

TEST(ParallelFor, ReportsTheFirstFailureWithAnyNumberOfThreads) {
  for (const int jobs : {1, 2, 8}) {
    EXPECT_THAT(ParallelFor(100, jobs,
                            [](int i) {
                              if (i >= 37) throw std::runtime_error("item " + std::to_string(i));
                              return absl::OkStatus();
                            }),
                FailsWith("item 37"));
  }
}

}  // namespace
}  // namespace symbench
