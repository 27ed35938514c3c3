#include "metrics/wf1.h"

#include "core/status_matchers.h"
#include "opencv2/core.hpp"

namespace symbench::metrics {
namespace {

// With a thickness of 1, a 10x10 image has a vertical axis of weight 3 and a horizontal one of
// weight 1, which cross in one pixel.
Truth Cross() {
  return {.size = {10, 10}, .axes = {{{{4, 0}, {4, 9}}, 50}, {{{0, 6}, {9, 6}}, 3}}};
}

TEST(Wf1, MatchesACaseWorkedByHand) {
  cv::Mat1f map = cv::Mat1f::zeros(10, 10);
  map.col(4) = 0.5;  // TP = 0.5 (9 * 3 + 4) = 15.5, of a total weight of 40.
  map(0, 0) = 1;     // FP = 1.
  const Wf1Sums sums = SumWf1(map, TruthWeights(Cross(), {.thickness_px = 1}));
  EXPECT_DOUBLE_EQ(sums.Precision(), 15.5 / 16.5);
  EXPECT_DOUBLE_EQ(sums.Recall(), 15.5 / 40);
  EXPECT_DOUBLE_EQ(sums.F1(), 2 * 15.5 / (16.5 + 40));
}

TEST(Wf1, TheWeightFollowsMAndIsNotClamped) {
  Truth truth = Cross();
  truth.axes[0].votes = 97;
  EXPECT_EQ(TruthWeights(truth, {.top_weight = 3, .thickness_px = 1})(0, 4), 5);
  EXPECT_EQ(TruthWeights(truth, {.top_weight = 2, .thickness_px = 1})(0, 4), 3);
}

TEST(Wf1, NoDetectionScoresZero) {
  const std::unique_ptr<Metric> metric = MakeWf1();
  const Scores scores = metric->Summarise({{{*metric->Tally({}, Cross())}}});
  for (const Measure& measure : scores.measures)
    EXPECT_THAT(measure.per_image, testing::ElementsAre(0));
}

TEST(Wf1, SaysWhenAnImageHasNoTrueAxis) {
  const std::unique_ptr<Metric> metric = MakeWf1();
  const Scores scores = metric->Summarise({{{*metric->Tally({}, {.size = {4, 4}})}}});
  EXPECT_THAT(scores.notes, testing::ElementsAre(testing::HasSubstr("no true axis")));
}

TEST(Wf1, RefusesANegativeScoreAndImpossibleOptions) {
  EXPECT_THAT(MakeWf1()->Tally({.axes = {{{}, -2}}}, Cross()), FailsWith("-2"));
  EXPECT_THAT((Wf1Options{.thickness_px = 0}.Check()), FailsWith("0 px"));
}

}  // namespace
}  // namespace symbench::metrics
