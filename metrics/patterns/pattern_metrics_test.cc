#include "metrics/patterns/pattern_metrics.h"

#include <cmath>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "metrics/patterns/one_point.h"

namespace symbench::metrics {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::IsNan;

Axis Level() { return {{{50, 100}, {150, 100}}}; }
Axis Vertical() { return {{{80, 50}, {80, 150}}}; }
Axis Elsewhere() { return {{{10, 10}, {20, 30}}}; }

TEST(OnePoint, IsTheBestCentreElseACrossingElseAMidpoint) {
  EXPECT_EQ(OnePoint({.axes = {Level(), Vertical()}, .centres = {{{1, 2}}, {{3, 4}}}}),
            Point(1, 2));
  EXPECT_EQ(OnePoint({.axes = {Level(), Vertical()}}), Point(80, 100));
  EXPECT_EQ(OnePoint({.axes = {Level(), Elsewhere(), Vertical()}}), Point(100, 100));
  EXPECT_EQ(OnePoint({.axes = {Level()}}), Point(100, 100));
  EXPECT_EQ(OnePoint({}), std::nullopt);
  cv::Mat1f map = cv::Mat1f::zeros(50, 50);
  map(30, 20) = 0.5;
  EXPECT_EQ(OnePoint({.centre_map = map, .axes = {Level()}}), Point(20, 30));
}

TEST(OnePointMetric, MatchesTheIntegralsOfGaussians) {
  const Truth truth{.size = {200, 200}, .centres = {{{100, 100}, 20}}};
  const auto tally = [&](const Prediction& prediction) {
    return *MakeOnePointMetric()->Tally(prediction, truth);
  };
  // A spot of deviation s has the sum of squares pi s^2, and two that are d apart overlap by
  // exp(-d^2 / 4 s^2) of that.
  EXPECT_THAT(tally({.centres = truth.centres}), ElementsAre(1, 0));
  EXPECT_THAT(tally({}), ElementsAre(0, DoubleNear(100 * kPi, 1e-3)));
  EXPECT_THAT(tally({.centres = {{{120, 100}}}}),
              ElementsAre(0, DoubleNear(200 * kPi * (1 - std::exp(-1)), 1e-3)));
  EXPECT_EQ(tally({.centres = {{{119.9, 100}}}})[0], 1);
  cv::Mat1f faint = cv::Mat1f::zeros(truth.size);
  faint(100, 100) = 0.1;
  EXPECT_THAT(tally({.centre_map = faint}), ElementsAre(1, DoubleNear(100 * kPi - 1, 1e-3)));
  EXPECT_THAT(*MakeOnePointMetric()->Tally({}, {.size = {9, 9}}), Each(IsNan()));
}

TEST(AllAxesMetric, CountsOnlyAsManyAxesAsAreTrue) {
  const Truth truth{.size = {200, 200}, .axes = {{Level().segment}, {Vertical().segment}}};
  const auto tally = [&](const std::vector<Axis>& axes) {
    return *MakeAllAxesMetric()->Tally({.axes = axes}, truth);
  };
  EXPECT_THAT(tally({Vertical(), Level(), Elsewhere()}), ElementsAre(1, 1));
  EXPECT_THAT(tally({Vertical(), Elsewhere(), Level()}), ElementsAre(0.5, 0));
  EXPECT_THAT(tally({Level(), Level()}), ElementsAre(0.5, 0));
  EXPECT_THAT(tally({}), ElementsAre(0, 0));
}

}  // namespace
}  // namespace symbench::metrics
