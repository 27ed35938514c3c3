#include "benchmark/findings.h"

#include "benchmark/michaelsen/trials.h"
#include "core/random.h"
#include "generators/mirrored_scenes.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace symbench::benchmark {
namespace {

// The mean gain of 60 images, whose own gains have a deviation of 0.1.
Estimate PlantedGain(double gain, int seed, int images = 60) {
  Random random(seed);
  std::vector<double> gains(images);
  for (double& one : gains) one = gain + 0.1 * random.Normal();
  return EstimateMean(gains);
}

TEST(Findings, APlantedEffectHoldsAndAReversedOneFails) {
  for (int seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(OutcomeOf({.effect = PlantedGain(0.1, seed), .published = 0.116}),
              pb::Finding::HOLDS);
    EXPECT_EQ(OutcomeOf({.effect = PlantedGain(-0.1, seed)}), pb::Finding::FAILS);
  }
}

TEST(Findings, NoEffectIsUndecidedUnlessThePaperStatesALargeOne) {
  const Estimate none = {0.001, -0.013, 0.016, 80};
  EXPECT_EQ(OutcomeOf({.effect = none}), pb::Finding::UNDECIDED);
  EXPECT_EQ(OutcomeOf({.effect = none, .published = 0.116}), pb::Finding::FAILS);
  // Less data never helps it to hold.
  EXPECT_EQ(OutcomeOf({.effect = {0.001, -0.2, 0.2, 12}, .published = 0.116}),
            pb::Finding::UNDECIDED);
}

TEST(Findings, FewImagesAnUnfairTestOrAnAbsentDetectorMakeItUntestable) {
  pb::Experiment section;
  AddFinding(section, {.effect = PlantedGain(1, 0, 9)});
  AddFinding(section, {.effect = PlantedGain(1, 0), .unfair = "A toy."});
  AddOrdering(section, {}, "loy", "cicconet", "wf1", {});
  for (int i = 0; const char* reason : {"too few images", "A toy.", "leaves out loy"}) {
    EXPECT_EQ(section.findings(i).outcome(), pb::Finding::UNTESTABLE);
    EXPECT_THAT(section.findings(i++).note(), testing::HasSubstr(reason));
  }
}

// The share of 400 seeded trials whose interval holds the truth.
double Coverage(double truth, const std::function<Estimate(int)>& estimate) {
  constexpr int kTrials = 400;
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Estimate interval = estimate(trial);
    covered += interval.low <= truth && truth <= interval.high ? 1 : 0;
  }
  return 1.0 * covered / kTrials;
}

// A detector that succeeds on each of so many images with this chance. Detectors of one trial find
// the same images hard. The measure "pooled" is the odds of success over all the images.
runner::Evaluation Successes(double chance, int images, int trial) {
  Random random(trial);
  std::vector<double> hits(images);
  for (double& hit : hits) hit = random.Uniform() < chance ? 1 : 0;
  const auto odds = [hits](std::span<const int> chosen) {
    double sum = 0;
    for (const int image : chosen) sum += hits[image];
    return sum / (static_cast<double>(chosen.size()) - sum);
  };
  return {.dataset = generators::MirroredScenes({}, images).value(),
          .measures = {{.name = "success", .per_image = hits}, {.name = "pooled", .pooled = odds}}};
}

TEST(Intervals, EachKindCoversTheTruthInNineTrialsOfTen) {
  EXPECT_GE(Coverage(0.3, [](int trial) { return PlantedGain(0.3, trial, 20); }), 0.9);
  EXPECT_GE(Coverage(0.2,
                     [](int trial) {
                       return UnpairedDifference(PlantedGain(0.3, 2 * trial, 30),
                                                 PlantedGain(0.1, 2 * trial + 1, 20));
                     }),
            0.9);
  EXPECT_GE(Coverage(0.3,
                     [](int trial) {
                       return runner::PairedDifference(Successes(0.7, 48, trial),
                                                       Successes(0.4, 48, trial), "success");
                     }),
            0.9);
  EXPECT_GE(
      Coverage(0.25 / 0.75,
               [](int trial) { return runner::Summary(Successes(0.25, 48, trial), "pooled"); }),
      0.9);
  for (const double chance : {0.5, 0.95})
    EXPECT_GE(
        Coverage(chance,
                 [&](int trial) { return SuccessRate(Successes(chance, 20, trial), "success"); }),
        0.9)
        << chance;
}

}  // namespace
}  // namespace symbench::benchmark
