#include "learning/schedule.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace symbench::learning {
namespace {

TEST(ScheduleTest, TenthsFallInEquiSymsEpochs50And75And100) {
  const Schedule schedule = {.steps = 100, .rate = 1e-3, .decay = Decay::kTenths};
  EXPECT_DOUBLE_EQ(RateAt(schedule, 48), 1e-3);
  EXPECT_DOUBLE_EQ(RateAt(schedule, 49), 1e-4);
  EXPECT_DOUBLE_EQ(RateAt(schedule, 74), 1e-5);
  EXPECT_DOUBLE_EQ(RateAt(schedule, 99), 1e-6);
}

TEST(ScheduleTest, LinearWarmsUpAndThenFalls) {
  const Schedule schedule = {.steps = 100, .rate = 1, .decay = Decay::kLinear};
  EXPECT_DOUBLE_EQ(RateAt(schedule, 0), 0.2);
  EXPECT_DOUBLE_EQ(RateAt(schedule, 50), 0.5);
}

TEST(ScheduleTest, TheLastStepIsAlwaysValidated) {
  const auto validated = [](const Schedule& schedule) {
    std::vector<int> steps;
    for (int done = 1; done <= schedule.steps; ++done) {
      if (ValidatesAfter(schedule, done)) steps.push_back(done);
    }
    return steps;
  };
  EXPECT_THAT(validated({.steps = 10, .validations = 3}), testing::ElementsAre(4, 7, 10));
  EXPECT_THAT(validated({.steps = 2, .validations = 10}), testing::ElementsAre(1, 2));
}

}  // namespace
}  // namespace symbench::learning
