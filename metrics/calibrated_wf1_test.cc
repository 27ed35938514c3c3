#include "metrics/calibrated_wf1.h"

#include "core/random.h"
#include "core/status_matchers.h"
#include "metrics/wf1_sweeps.h"
#include "opencv2/imgproc.hpp"

namespace symbench::metrics {
namespace {

cv::Size Canvas() { return {120, 90}; }

Truth RandomTruth(Random& random) {
  Truth truth{.size = Canvas()};
  const auto anywhere = [&] { return Point{random.Uniform(-5, 125), random.Uniform(-5, 95)}; };
  for (int i = random.Integer(1, 6); i > 0; --i) {
    truth.axes.push_back({{anywhere(), anywhere()}, 1.0 * random.Integer(1, 80)});
  }
  return truth;
}

std::vector<Axis> AxesOf(const Truth& truth) {
  std::vector<Axis> axes;
  axes.reserve(truth.axes.size());
  for (const TrueAxis& axis : truth.axes) axes.push_back({axis.segment});
  return axes;
}

// Image i is in fold i.
std::vector<double> Score(const Metric& metric, const std::vector<Prediction>& predictions,
                          const Truth& truth) {
  std::vector<ImageTally> tallies;
  tallies.reserve(predictions.size());
  for (const Prediction& prediction : predictions) {
    tallies.push_back({*metric.Tally(prediction, truth), static_cast<int>(tallies.size())});
  }
  return metric.Summarise(tallies).measures.back().per_image;
}

TEST(CalibratedWf1, TheTruthScoresExactlyOneUnderEveryProtocol) {
  Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    const Truth truth = RandomTruth(random);
    const std::vector<Prediction> as_axes(1 + trial % 3, {.axes = AxesOf(truth)});
    const std::vector<Prediction> as_map(2, {.map = DrawAxisMap(AxesOf(truth), Canvas())});
    for (const auto make : {MakeWf1, MakeCalibratedWf1, MakeSegmentWf1}) {
      EXPECT_THAT(Score(*make({}), as_axes, truth), testing::Each(1.0));
    }
    EXPECT_THAT(Score(*MakeWf1(), as_map, truth), testing::Each(1.0));
    EXPECT_THAT(Score(*MakeCalibratedWf1(), as_map, truth), testing::Each(1.0));
  }
}

TEST(CalibratedWf1, TheSweepsEqualCuttingAndScoringStepByStep) {
  Random random(2);
  const cv::Mat1f weights = TruthWeights(RandomTruth(random), {});
  Prediction prediction{.axes = AxesOf(RandomTruth(random))};
  for (Axis& axis : prediction.axes) axis.score = random.Uniform();
  SortByScore(prediction);
  cv::Mat1f map(Canvas());
  for (float& value : map) value = (random.Integer(0, 999) + 0.5F) / 1000;
  const auto cut = [&](const cv::Mat1f& values, double minimum) {
    cv::Mat1f kept;
    cv::threshold(values, kept, minimum - 1e-6, 1, cv::THRESH_BINARY);
    return SumWf1(kept, weights).F1();
  };
  const std::vector<double> by_threshold = SweepThreshold(map, weights);
  for (int step = 0; step < kThresholdSteps; ++step) {
    EXPECT_DOUBLE_EQ(by_threshold[step], cut(map, ThresholdAt(step)));
  }
  const std::vector<double> by_score = SweepMinScore(prediction.axes, kAxisWidthPx, weights);
  for (int step = 1; step < kScoreSteps; ++step) {
    EXPECT_DOUBLE_EQ(by_score[step], cut(DrawAxisMap(prediction.axes, Canvas()), MinScoreAt(step)));
  }
}

TEST(CalibratedWf1, AnImagesOwnLabelsNeverChooseItsThreshold) {
  const Truth truth{.size = Canvas(), .axes = {{{{60, 10}, {60, 80}}}}};
  const cv::Mat1f exact = DrawAxisMap(AxesOf(truth), Canvas());
  const Prediction faint{.map = exact * 0.1};
  const Prediction raised{.map = exact * 0.1 + 0.8};
  const std::unique_ptr<Metric> metric = MakeCalibratedWf1();
  EXPECT_THAT(Score(*metric, {faint, faint}, truth), testing::Each(1.0));
  EXPECT_THAT(Score(*metric, {raised, raised}, truth), testing::Each(1.0));
  // Each is cut where the other one is best.
  EXPECT_THAT(Score(*metric, {faint, raised}, truth), testing::ElementsAre(0, testing::Lt(0.2)));
}

TEST(CalibratedWf1, ATrainedDetectorsOwnCalibrationIsUsed) {
  const Truth truth{.size = Canvas(), .axes = {{{{60, 10}, {60, 80}}}}};
  Prediction prediction{.map = DrawAxisMap(AxesOf(truth), Canvas()) * 0.1 + 0.8};
  ASSERT_OK_AND_ASSIGN(prediction.calibration, FitCalibration({{prediction}}, {{truth}}));
  EXPECT_THAT(Score(*MakeCalibratedWf1(), {prediction}, truth), testing::Each(1.0));
  prediction.calibration->map_threshold = 0.95;
  EXPECT_THAT(Score(*MakeCalibratedWf1(), {prediction, prediction}, truth), testing::Each(0.0));
}

TEST(CalibratedWf1, AxesScoreTheSameWithTheirDrawnMapAndGainFromAFittedWidth) {
  const Truth truth{.size = Canvas(),
                    .axes = {{{{50, 0}, {50, 89}}}, {{{61, 0}, {61, 89}}}, {{{72, 0}, {72, 89}}}}};
  const Prediction list{.axes = {{{{61, 0}, {61, 89}}}}};
  const Prediction drawn{.map = DrawAxisMap(list.axes, Canvas()), .axes = list.axes};
  const std::vector<double> calibrated = Score(*MakeCalibratedWf1(), {list, list}, truth);
  EXPECT_EQ(Score(*MakeCalibratedWf1(), {drawn, drawn}, truth), calibrated);
  EXPECT_GT(calibrated[0], 0.95);
  EXPECT_DOUBLE_EQ(Score(*MakeSegmentWf1(), {list, list}, truth)[0], 0.5);
}

}  // namespace
}  // namespace symbench::metrics
