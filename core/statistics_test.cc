#include "core/statistics.h"

#include <cmath>
#include <vector>

#include "core/random.h"
#include "gtest/gtest.h"

namespace symbench {
namespace {

TEST(Statistics, TheIntervalOfAMeanIsNearTheNormalOne) {
  Random random(1);
  std::vector<double> values(400);
  for (double& value : values) value = random.Normal(5, 2);
  const Estimate estimate = EstimateMean(values);
  EXPECT_EQ(estimate.n, 400);
  EXPECT_DOUBLE_EQ(estimate.value, Mean(values));
  // 1.96 standard errors each way. The sample's deviation and the resampling each add about 3 %.
  EXPECT_NEAR(estimate.high - estimate.low, 2 * 1.96 * 2 / 20, 0.04);
}

TEST(Statistics, IntervalsCoverTheTrueMeanAboutNineteenTimesInTwenty) {
  int covered = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Random random(2, "coverage", trial);
    std::vector<double> values(60);
    for (double& value : values) value = random.Uniform();
    const Estimate estimate = EstimateMean(values);
    covered += estimate.low < 0.5 && estimate.high > 0.5;
  }
  EXPECT_NEAR(covered, 190, 9);  // Three binomial deviations.
}

TEST(Statistics, WhatDoesNotExistIsUndefinedAndNotZero) {
  EXPECT_TRUE(std::isnan(EstimateMean({}).value));
  const Estimate one = EstimateMean(std::vector{kUndefined, 0.25});
  EXPECT_EQ(one.value, 0.25);
  EXPECT_EQ(one.n, 1);
  EXPECT_TRUE(std::isnan(one.low));
}

TEST(Statistics, QuantilesInterpolate) {
  EXPECT_EQ(Quantile(std::vector{4.0, 1.0, 2.0}, 0.75), 3);
  EXPECT_EQ(Quantile(std::vector{4.0, 1.0, 2.0}, 1), 4);
}

}  // namespace
}  // namespace symbench
