#include "metrics/competition/centre_metric.h"

#include <cmath>

#include "core/centre_peaks.h"
#include "gtest/gtest.h"
#include "metrics/competition/test_scoring.h"
#include "opencv2/imgproc.hpp"

namespace symbench::metrics {
namespace {

cv::Size CentreCanvas() { return {600, 400}; }

TEST(CentreMetric, TheLimitFollowsTheShorterSideButIsNeverUnderFivePixels) {
  EXPECT_TRUE(Match(kNearCentre, {9.9, 0}, {0, 0}, CentreCanvas()));
  EXPECT_FALSE(Match(kNearCentre, {10, 0}, {0, 0}, CentreCanvas()));
  EXPECT_TRUE(Match(kWideCentre, {19.9, 0}, {0, 0}, CentreCanvas()));
  EXPECT_EQ(LimitPx(kNearCentre, {40, 40}), 5);
}

TEST(CentreMetric, ConcentricTrueCentresAreOneAndEitherMayBeDescribed) {
  const Truth truth{.size = CentreCanvas(), .centres = {{{100, 100}, 80, 4}, {{102, 100}, 30, 8}}};
  const auto totals =
      Totals(*MakeCentreMetric(kNearCentre),
             {{{.centres = truth.centres}, truth}, {{.centres = {truth.centres[1]}}, truth}});
  for (const auto& [name, value] : totals) EXPECT_EQ(value, 1) << name;
}

TEST(CentreMetric, RadiusAndOrderAreJudgedOnHitsThatStateThem) {
  const Truth truth{.size = CentreCanvas(),
                    .centres = {{{100, 100}, 50, 4}, {{300, 100}, 50, 4}, {{500, 100}, 50, 4}}};
  const Prediction prediction{
      .centres = {
          {{100, 100}, 59, 2}, {{300, 100}, 61, 0}, {{500, 100}, 0, 0}, {{300, 300}, 50, 4}}};
  const auto totals = Totals(*MakeCentreMetric(kNearCentre), {{prediction, truth}});
  EXPECT_EQ(totals.at("precision_centres"), 0.75);
  EXPECT_EQ(totals.at("radius_centres"), 0.5);
  EXPECT_EQ(totals.at("order_centres"), 0);
}

TEST(CentreMetric, AFalseAlarmInASymmetryFreeImageLowersPrecision) {
  const Prediction prediction{.centres = {{{100, 100}}}};
  const auto totals = Totals(*MakeCentreMetric(kNearCentre),
                             {{prediction, {.size = CentreCanvas(), .centres = prediction.centres}},
                              {prediction, {.size = CentreCanvas()}}});
  EXPECT_EQ(totals.at("precision_centres"), 0.5);
  EXPECT_EQ(totals.at("recall_centres"), 1);
  EXPECT_TRUE(std::isnan(totals.at("order_centres")));
}

TEST(CentrePeaks, AFlatTopCountsOnceAtItsMiddle) {
  cv::Mat1f map(CentreCanvas(), 0.F);
  cv::circle(map, {200, 150}, 40, 0.5, cv::FILLED);
  map(300, 450) = 1;
  map(300, 453) = 0.75;
  EXPECT_EQ(
      CentresOf({.centre_map = map}),
      (std::vector<Centre>{{.position = {450, 300}}, {.position = {200, 150}, .score = 0.5}}));
}

TEST(CentrePeaks, AConstantOrAbsentMapHasNone) {
  EXPECT_TRUE(CentrePeaks(cv::Mat1f(CentreCanvas(), 0.3F)).empty());
  EXPECT_TRUE(CentrePeaks(cv::Mat1f(1, 1, 1.F)).empty());
  EXPECT_TRUE(CentresOf({}).empty());
}

}  // namespace
}  // namespace symbench::metrics
