#include "detectors/mirror_match/ridges.h"

#include "detectors/mirror_match/samples.h"
#include "gtest/gtest.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::mirror_match {
namespace {

// What a network that had learned its targets exactly would say.
Logits PerfectAnswer(const Truth& truth, const Window& window) {
  std::vector<cv::Mat> targets;
  cv::split(TargetsOf({.truth = truth}, window, {}), targets);
  cv::Mat1f logits;
  cv::log((targets[kAxisTarget] + 0.02) / (1.2 - targets[kAxisTarget]), logits);
  return {window, logits, targets[kWidthTarget]};
}

TEST(TraceRidges, RecoversTheAxisThatTheTargetsWereMadeFrom) {
  const cv::Size size(512, 400);
  for (int trial = 0; trial < 30; ++trial) {
    Random random(trial);
    const double angle_rad = random.Uniform(0, kPi);
    const Point middle{random.Uniform(200, 300), random.Uniform(150, 250)};
    const Point half = random.Uniform(70, 140) * Direction(angle_rad + random.Uniform(-0.1, 0.1));
    const Segment axis = {middle - half, middle + half};
    const Window window = WindowAt(size, angle_rad, random.Uniform(1, 1.4));
    const std::vector<Ridge> ridges =
        TraceRidges(PerfectAnswer({size, {{axis, 10, 80}}}, window), size, 0.5);
    ASSERT_EQ(ridges.size(), 1) << trial;
    // Cells are 4 units wide and 16 long, and WF1's band overshoots each end by 4 pixels.
    EXPECT_LT(Distance(Midpoint(ridges[0].segment), axis), 2.5) << trial;
    EXPECT_LT(Degrees(AngleBetween(ridges[0].segment, axis)), 2) << trial;
    EXPECT_NEAR(Length(ridges[0].segment), Length(axis) + 8, 10) << trial;
    EXPECT_NEAR(ridges[0].width_px, 80, 1) << trial;
  }
}

TEST(TraceRidges, FindsNothingInAWindowAtAnotherAngle) {
  const cv::Size size(512, 400);
  const Truth truth = {size, {{{{250, 50}, {250, 350}}}}};
  EXPECT_TRUE(TraceRidges(PerfectAnswer(truth, WindowAt(size, Radians(70), 1)), size, 0.5).empty());
}

TEST(Distinct, DropsAWeakerCopyAndKeepsACrossingAxis) {
  const Ridge strong = {{{100, 0}, {100, 200}}, 50, 0.9};
  const std::vector<Ridge> kept = Distinct(
      {{{{95, 40}, {108, 160}}, 50, 0.5}, {{{0, 100}, {200, 100}}, 50, 0.3}, strong}, Radians(15));
  ASSERT_EQ(kept.size(), 2);
  EXPECT_EQ(kept[0].segment, strong.segment);
  EXPECT_EQ(kept[1].height, 0.3);
}

}  // namespace
}  // namespace symbench::detectors::mirror_match
