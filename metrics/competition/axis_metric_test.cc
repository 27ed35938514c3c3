#include "metrics/competition/axis_metric.h"

#include <cmath>

#include "core/band.h"
#include "core/random.h"
#include "gmock/gmock.h"
#include "metrics/competition/test_scoring.h"

namespace symbench {
namespace {

cv::Size Canvas() { return {400, 300}; }

Segment Upright(double x, double top = 50, double bottom = 250) { return {{x, top}, {x, bottom}}; }

// Two true axes. In order: a hit on the first, a near copy, a miss, a hit on the second, a miss.
ScoredImages WorkedCase() {
  return {{{.axes = {{Upright(50), 5},
                     {Upright(52), 4},
                     {Upright(150), 3},
                     {Upright(250), 2},
                     {Upright(350), 1}}},
           {Canvas(), {{Upright(50)}, {Upright(250)}}}}};
}

TEST(AxisMetric, TheWorkedCaseGivesFourFifthsAndStrictlyTwoThirds) {
  const auto metric = MakeAxisMetric(kCvpr2013);
  EXPECT_DOUBLE_EQ(Totals(*metric, WorkedCase()).at("max_f1_cvpr2013"), 0.8);
  EXPECT_THAT(
      ScoresFor(*metric, WorkedCase()).curves[0].points,
      testing::ElementsAre(Point(0.5, 1), Point(0.5, 0.5), Point(1, 2. / 3), Point(1, 0.5)));
  const auto strict = MakeAxisMetric(kCvpr2013, Duplicates::kPunished);
  EXPECT_DOUBLE_EQ(Totals(*strict, WorkedCase()).at("max_f1_cvpr2013_strict"), 2. / 3);
}

TEST(AxisMetric, EachRuleHasItsOwnStrictLimit) {
  const Segment truth = Upright(100);
  EXPECT_TRUE(Match(kCvpr2011, Upright(139, 100, 200), truth, Canvas()));
  EXPECT_FALSE(Match(kCvpr2011, Upright(140, 100, 200), truth, Canvas()));
  EXPECT_TRUE(Match(kCvpr2013, Upright(119, 100, 200), truth, Canvas()));
  EXPECT_FALSE(Match(kCvpr2013, Upright(120, 100, 200), truth, Canvas()));
  EXPECT_TRUE(Match(kIccv2017, Upright(107), truth, Canvas()));
  EXPECT_FALSE(Match(kIccv2017, Upright(107.5), truth, Canvas()));

  const Segment slid = Upright(105, 200, 280);
  for (const AxisRule& rule : {kCvpr2011, kCvpr2013, kIccv2017}) {
    EXPECT_FALSE(Match(rule, slid, truth, Canvas())) << rule.name;
  }
  for (const AxisRule& rule : {kCvpr2013Segment, kIccv2017Segment, kLineOnly}) {
    EXPECT_TRUE(Match(rule, slid, truth, Canvas())) << rule.name;
  }
  for (const AxisRule& rule : kAxisRules) {
    const auto turned = [&](double by_deg) {
      const Point half = 100 * Direction(Radians(90 + by_deg));
      return Segment{Midpoint(truth) + half, Midpoint(truth) - half};
    };
    EXPECT_TRUE(Match(rule, turned(rule.angle_deg - 0.1), truth, Canvas())) << rule.name;
    EXPECT_FALSE(Match(rule, turned(-rule.angle_deg - 0.1), truth, Canvas())) << rule.name;
    EXPECT_FALSE(Match(rule, Upright(100, 150, 150), truth, Canvas())) << rule.name;
  }
}

TEST(AxisMetric, TheTruthScoresExactlyOneEvenWhenItsAxesCrowdOrLeaveThePicture) {
  Random random(1);
  ScoredImages images(20);
  for (auto& [prediction, truth] : images) {
    truth.size = Canvas();
    for (int i = 0; i < 8; ++i) {
      const Segment segment{{random.Uniform(80, 140), random.Uniform(-90, 60)},
                            {random.Uniform(80, 140), random.Uniform(200, 390)}};
      truth.axes.push_back({segment});
      prediction.axes.push_back({segment, random.Uniform()});
    }
  }
  for (const AxisRule& rule : kAxisRules) {
    for (const Duplicates duplicates : {Duplicates::kForgiven, Duplicates::kPunished}) {
      for (const auto& [name, value] : Totals(*MakeAxisMetric(rule, duplicates), images)) {
        EXPECT_EQ(value, 1) << name;
      }
    }
  }
}

TEST(AxisMetric, ACopyOfAMissIsDroppedThoughItWouldHit) {
  const std::vector<Axis> axes = {{Upright(145), 2}, {Upright(120), 1}};
  const auto judged =
      JudgeAxes(axes, {Canvas(), {{Upright(100)}}}, kCvpr2013, Duplicates::kForgiven);
  EXPECT_EQ(judged[0].outcome, Judgement::Outcome::kFalseAlarm);
  EXPECT_EQ(judged[1].outcome, Judgement::Outcome::kNotCounted);
}

TEST(AxisMetric, ASecondHitUnlikeTheFirstIsNeitherRewardedNorPunished) {
  const ScoredImages images = {
      {{.axes = {{Upright(70), 2}, {Upright(130), 1}}}, {Canvas(), {{Upright(100)}}}}};
  EXPECT_EQ(Totals(*MakeAxisMetric(kCvpr2013), images).at("precision_cvpr2013"), 1);
}

TEST(AxisMetric, EqualScoresPassTheThresholdTogether) {
  for (const double true_x : {50, 350}) {
    const ScoredImages images = {
        {{.axes = {{Upright(50), 1}, {Upright(350), 1}}}, {Canvas(), {{Upright(true_x)}}}}};
    EXPECT_DOUBLE_EQ(Totals(*MakeAxisMetric(kCvpr2013), images).at("max_f1_cvpr2013"), 2. / 3);
  }
}

TEST(AxisMetric, OnlyRawScoresCanStaySilentOnAPictureWithoutSymmetry) {
  const ScoredImages images = {{{.axes = {{Upright(50), 9}}}, {Canvas(), {{Upright(50)}}}},
                               {{.axes = {{Upright(50), 1}}}, {Canvas()}}};
  const auto totals = Totals(*MakeAxisMetric(kCvpr2013), images);
  EXPECT_DOUBLE_EQ(totals.at("max_f1_cvpr2013"), 2. / 3);
  EXPECT_EQ(totals.at("max_f1_raw_cvpr2013"), 1);
  EXPECT_EQ(totals.at("top1_cvpr2013"), 1);
}

TEST(AxisMetric, NegativeScoresKeepTheirOrder) {
  ScoredImages images = WorkedCase();
  for (Axis& axis : images[0].first.axes) axis.score -= 100;
  EXPECT_DOUBLE_EQ(Totals(*MakeAxisMetric(kCvpr2013), images).at("max_f1_cvpr2013"), 0.8);
}

TEST(AxisMetric, NoDetectionsGiveRecallZeroAndNoPrecision) {
  const auto totals = Totals(*MakeAxisMetric(kCvpr2013), {{{}, {Canvas(), {{Upright(50)}}}}});
  EXPECT_EQ(totals.at("recall_cvpr2013"), 0);
  EXPECT_EQ(totals.at("max_f1_cvpr2013"), 0);
  EXPECT_TRUE(std::isnan(totals.at("precision_cvpr2013")));
}

TEST(AxisMetric, AResampledImageCountsAsOftenAsItIsDrawn) {
  ScoredImages images = WorkedCase();
  images.push_back({{.axes = {{Upright(300), 1}}}, {Canvas(), {{Upright(50)}}}});
  const auto metric = MakeAxisMetric(kCvpr2013);
  EXPECT_EQ(ScoresFor(*metric, images).measures[0].pooled(std::vector{1, 0, 1}),
            Totals(*metric, {images[1], images[0], images[1]}).at("max_f1_cvpr2013"));
}

TEST(AxisMetric, AMapAloneIsScoredByItsSegments) {
  const ScoredImages images = {
      {{.map = DrawAxisMap({{Upright(120)}}, Canvas())}, {Canvas(), {{Upright(120)}}}}};
  EXPECT_EQ(Totals(*MakeAxisMetric(kIccv2017), images).at("top1_iccv2017"), 1);
}

}  // namespace
}  // namespace symbench
