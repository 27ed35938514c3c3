#include "metrics/competition/axis_metric.h"

#include <cmath>

#include "core/band.h"
#include "core/random.h"
#include "gmock/gmock.h"
#include "metrics/competition/test_scoring.h"

namespace symbench::metrics {
namespace {

cv::Size AxisCanvas() { return {400, 300}; }

Segment VerticalSegment(double x, double top = 50, double bottom = 250) {
  return {{x, top}, {x, bottom}};
}

// Two true axes. In order: a hit on the first, a near copy, a miss, a hit on the second, a miss.
ScoredImages WorkedCase() {
  return {{{.axes = {{VerticalSegment(50), 5},
                     {VerticalSegment(52), 4},
                     {VerticalSegment(150), 3},
                     {VerticalSegment(250), 2},
                     {VerticalSegment(350), 1}}},
           {AxisCanvas(), {{VerticalSegment(50)}, {VerticalSegment(250)}}}}};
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
  const Segment truth = VerticalSegment(100);
  EXPECT_TRUE(Match(kCvpr2011, VerticalSegment(139, 100, 200), truth, AxisCanvas()));
  EXPECT_FALSE(Match(kCvpr2011, VerticalSegment(140, 100, 200), truth, AxisCanvas()));
  EXPECT_TRUE(Match(kCvpr2013, VerticalSegment(119, 100, 200), truth, AxisCanvas()));
  EXPECT_FALSE(Match(kCvpr2013, VerticalSegment(120, 100, 200), truth, AxisCanvas()));
  EXPECT_TRUE(Match(kIccv2017, VerticalSegment(107), truth, AxisCanvas()));
  EXPECT_FALSE(Match(kIccv2017, VerticalSegment(107.5), truth, AxisCanvas()));

  const Segment slid = VerticalSegment(105, 200, 280);
  for (const AxisRule& rule : {kCvpr2011, kCvpr2013, kIccv2017}) {
    EXPECT_FALSE(Match(rule, slid, truth, AxisCanvas())) << rule.name;
  }
  for (const AxisRule& rule : {kCvpr2013Segment, kIccv2017Segment, kLineOnly}) {
    EXPECT_TRUE(Match(rule, slid, truth, AxisCanvas())) << rule.name;
  }
  for (const AxisRule& rule : kAxisRules) {
    const auto rotated = [&](double by_deg) {
      const Point half = 100 * Direction(Radians(90 + by_deg));
      return Segment{Midpoint(truth) + half, Midpoint(truth) - half};
    };
    EXPECT_TRUE(Match(rule, rotated(rule.angle_deg - 0.1), truth, AxisCanvas())) << rule.name;
    EXPECT_FALSE(Match(rule, rotated(-rule.angle_deg - 0.1), truth, AxisCanvas())) << rule.name;
    EXPECT_FALSE(Match(rule, VerticalSegment(100, 150, 150), truth, AxisCanvas())) << rule.name;
  }
}

TEST(AxisMetric, TheTruthScoresExactlyOneEvenWhenItsAxesCrowdOrLeaveTheImage) {
  Random random(1);
  ScoredImages images(20);
  for (auto& [prediction, truth] : images) {
    truth.size = AxisCanvas();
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
  const std::vector<Axis> axes = {{VerticalSegment(145), 2}, {VerticalSegment(120), 1}};
  const auto assigned =
      AssignAxes(axes, {AxisCanvas(), {{VerticalSegment(100)}}}, kCvpr2013, Duplicates::kForgiven);
  EXPECT_EQ(assigned[0].outcome, Assignment::Outcome::kFalseAlarm);
  EXPECT_EQ(assigned[1].outcome, Assignment::Outcome::kNotCounted);
}

TEST(AxisMetric, ASecondHitUnlikeTheFirstIsNeitherRewardedNorPunished) {
  const ScoredImages images = {{{.axes = {{VerticalSegment(70), 2}, {VerticalSegment(130), 1}}},
                                {AxisCanvas(), {{VerticalSegment(100)}}}}};
  EXPECT_EQ(Totals(*MakeAxisMetric(kCvpr2013), images).at("precision_cvpr2013"), 1);
}

TEST(AxisMetric, EqualScoresPassTheThresholdTogether) {
  for (const double true_x : {50, 350}) {
    const ScoredImages images = {{{.axes = {{VerticalSegment(50), 1}, {VerticalSegment(350), 1}}},
                                  {AxisCanvas(), {{VerticalSegment(true_x)}}}}};
    EXPECT_DOUBLE_EQ(Totals(*MakeAxisMetric(kCvpr2013), images).at("max_f1_cvpr2013"), 2. / 3);
  }
}

TEST(AxisMetric, OnlyRawScoresCanStaySilentOnAnImageWithoutSymmetry) {
  const ScoredImages images = {
      {{.axes = {{VerticalSegment(50), 9}}}, {AxisCanvas(), {{VerticalSegment(50)}}}},
      {{.axes = {{VerticalSegment(50), 1}}}, {AxisCanvas()}}};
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
  const auto totals =
      Totals(*MakeAxisMetric(kCvpr2013), {{{}, {AxisCanvas(), {{VerticalSegment(50)}}}}});
  EXPECT_EQ(totals.at("recall_cvpr2013"), 0);
  EXPECT_EQ(totals.at("max_f1_cvpr2013"), 0);
  EXPECT_TRUE(std::isnan(totals.at("precision_cvpr2013")));
}

TEST(AxisMetric, AResampledImageCountsAsOftenAsItIsDrawn) {
  ScoredImages images = WorkedCase();
  images.push_back(
      {{.axes = {{VerticalSegment(300), 1}}}, {AxisCanvas(), {{VerticalSegment(50)}}}});
  const auto metric = MakeAxisMetric(kCvpr2013);
  EXPECT_EQ(ScoresFor(*metric, images).measures[0].pooled(std::vector{1, 0, 1}),
            Totals(*metric, {images[1], images[0], images[1]}).at("max_f1_cvpr2013"));
}

TEST(AxisMetric, AMapAloneIsScoredByItsSegments) {
  const ScoredImages images = {{{.map = DrawAxisMap({{VerticalSegment(120)}}, AxisCanvas())},
                                {AxisCanvas(), {{VerticalSegment(120)}}}}};
  EXPECT_EQ(Totals(*MakeAxisMetric(kIccv2017), images).at("top1_iccv2017"), 1);
}

}  // namespace
}  // namespace symbench::metrics
