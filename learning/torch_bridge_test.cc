#include "learning/torch_bridge.h"

#include "ATen/Parallel.h"
#include "core/status_matchers.h"

namespace symbench::learning {
namespace {

TEST(Guarded, LimitsTheThreadsOnlyWhileItRuns) {
  const ThreadLimit outer(3);
  EXPECT_EQ(*Guarded([] { return at::get_num_threads(); }), 1);
  EXPECT_EQ(*Guarded([] { return at::get_num_threads(); }, 2), 2);
  EXPECT_EQ(at::get_num_threads(), 3);
}

TEST(Guarded, GivesBackTheStatusThatACallbackFailedWith) {
  EXPECT_EQ(
      Guarded([] { return OrThrow(absl::StatusOr<int>(absl::AbortedError("killed"))); }).status(),
      absl::AbortedError("killed"));
}

}  // namespace
}  // namespace symbench::learning
