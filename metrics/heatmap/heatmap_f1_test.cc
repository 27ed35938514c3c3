#include "metrics/heatmap/heatmap_f1.h"

#include <numeric>
#include <utility>
#include <vector>

#include "core/band.h"
#include "core/status_matchers.h"
#include "metrics/heatmap/truth_mask.h"
#include "opencv2/core.hpp"

namespace symbench::metrics {
namespace {

// Its diagonal is 500 pixels, so thinning's tolerance is 5.
cv::Size Size() { return {400, 300}; }

Segment VerticalLines(double x) { return {{x, 0}, {x, 299}}; }

Truth Line() { return {.size = Size(), .axes = {{VerticalLines(100)}}}; }

// Vertical lines, each as its x and its value.
Prediction Lines(const std::vector<std::pair<int, float>>& lines) {
  cv::Mat1f map(Size(), 0);
  for (const auto& [x, value] : lines) map.col(x) = value;
  return {.map = map};
}

Scores HeatmapScore(const Metric& metric, const std::vector<Prediction>& predictions,
                    const Truth& truth) {
  std::vector<ImageTally> tallies;
  tallies.reserve(predictions.size());
  for (const Prediction& prediction : predictions)
    tallies.push_back({*metric.Tally(prediction, truth)});
  return metric.Summarise(tallies);
}

double F1(const Metric& metric, const std::vector<Prediction>& predictions,
          const Truth& truth = Line()) {
  std::vector<int> all(predictions.size());
  std::iota(all.begin(), all.end(), 0);
  return HeatmapScore(metric, predictions, truth).measures[0].pooled(all);
}

TEST(DilationF1Test, ACentreAgainstItsNeighbourSharesAllButOneColumnOfTheDisc) {
  const Truth truth = {.size = Size(), .centres = {{.position = {50.9, 50.9}}}};
  const auto metric = MakeDilationF1(Symmetry::kRotation);
  EXPECT_DOUBLE_EQ(F1(*metric, {{.centres = {{.position = {50, 50}}}}}, truth), 1);
  EXPECT_DOUBLE_EQ(F1(*metric, {{.centres = {{.position = {51, 50}}}}}, truth), 70.0 / 81);
}

TEST(DilationF1Test, AShiftedLineLosesAnEleventhForEachPixel) {
  for (int shift = 0; shift <= 11; ++shift) {
    EXPECT_DOUBLE_EQ(F1(*MakeDilationF1(), {Lines({{100 + shift, 1}})}), (11 - shift) / 11.0);
  }
}

TEST(DilationF1Test, OneThresholdServesAllImages) {
  // Each image alone would score 1. The best common threshold keeps two true lines and one false.
  const std::vector images = {Lines({{100, 0.3}}), Lines({{100, 0.9}, {200, 0.6}})};
  EXPECT_DOUBLE_EQ(F1(*MakeDilationF1(), images), 0.8);
  const Scores scores = HeatmapScore(*MakeDilationF1(), images, Line());
  EXPECT_THAT(scores.measures[0].per_image, testing::ElementsAre(1, testing::DoubleEq(2.0 / 3)));
  EXPECT_EQ(scores.curves[0].points.front(), Point(1, 2.0 / 3));
  EXPECT_EQ(scores.curves[0].points.back(), Point(0.5, 1));
}

TEST(ThinningF1Test, ALineCountsWithinAHundredthOfTheDiagonal) {
  EXPECT_EQ(F1(*MakeThinningF1(), {Lines({{105, 1}})}), 1);
  EXPECT_EQ(F1(*MakeThinningF1(), {Lines({{106, 1}})}), 0);
}

TEST(ThinningF1Test, ATruePixelIsMatchedOnce) {
  const Scores scores = HeatmapScore(*MakeThinningF1(), {Lines({{97, 1}, {103, 1}})}, Line());
  EXPECT_EQ(scores.curves[0].points.front(), Point(1, 0.5));
}

TEST(HeatmapF1Test, OnlyThinningKeepsAValueEqualToTheThreshold) {
  const Prediction faint = Lines({{100, static_cast<float>(1.0 / 101)}});
  EXPECT_EQ(F1(*MakeDilationF1(), {faint}), 0);
  EXPECT_EQ(F1(*MakeThinningF1(), {faint}), 1);
}

TEST(HeatmapF1Test, TheTruthScoresOneAndNothingScoresZero) {
  const Segment oblique = {{30.5, 20.2}, {310, 250.7}};
  const Truth truth = {.size = Size(), .axes = {{oblique}}};
  const std::vector<Axis> axes = {{oblique}};
  for (const auto& metric : {MakeDilationF1(), MakeThinningF1()}) {
    EXPECT_EQ(F1(*metric, {{.axes = axes}}, truth), 1);
    EXPECT_EQ(F1(*metric, {{.map = DrawAxisMap(axes, Size()), .axes = axes}}, truth), 1);
    EXPECT_EQ(F1(*metric, {{}}, truth), 0);
  }
}

TEST(HeatmapF1Test, CrossingAxesAndRoundObjectsScoreOneAgainstThemselves) {
  const Truth truth = {
      .size = Size(),
      .axes = {{{{10, 20}, {300, 200}}}, {{{40, 280}, {200, 5}}}, {VerticalLines(143)}}};
  Prediction prediction;
  for (const TrueAxis& axis : truth.axes) prediction.axes.push_back({axis.segment});
  EXPECT_EQ(F1(*MakeDilationF1(), {prediction}, truth), 1);
  EXPECT_EQ(F1(*MakeThinningF1(), {prediction}, truth), 1);

  const Truth round = {.size = Size(), .ellipses = {{{200, 150}, 100, 60}}};
  cv::Mat1f map;
  TruthMask(round, Symmetry::kReflection).convertTo(map, CV_32F, 1.0 / 255);
  EXPECT_NEAR(cv::sum(map)[0], kPi * 50 * 30, 150);  // Half of its outline's pixels.
  EXPECT_EQ(F1(*MakeDilationF1(), {{.map = map}}, round), 1);
}

}  // namespace
}  // namespace symbench::metrics
