#include "runner/result_builders.h"

#include "gtest/gtest.h"

namespace symbench::runner {
namespace {

TEST(Checked, AFigureIsReproducedOnlyWithinItsTolerance) {
  EXPECT_EQ(Checked(NumberCell(0.2422), 0.242, 0.0005).published().verdict(), pb::REPRODUCED);
  EXPECT_EQ(Checked(NumberCell(0.2426), 0.242, 0.0005).published().verdict(), pb::DIFFERS);
  EXPECT_EQ(Checked(NumberCell(kUndefined), 0, 0.0005).published().verdict(), pb::DIFFERS);
}

}  // namespace
}  // namespace symbench::runner
