// The shipped weights. Those of mirror_match need the backbone, and are a target of their own.

#include "detectors/mirror_match/mirror_match.h"

#include <algorithm>

#include "core/status_matchers.h"
#include "generators/mirrored_scenes.h"
#include "generators/ornaments/dataset.h"
#include "generators/ornaments/material.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::mirror_match {
namespace {

Prediction Detect(const DetectorEntry& entry, const cv::Mat& pixels) {
  return entry.make({}).value()->Detect({.pixels = pixels, .size = pixels.size()}).value();
}

class Shipped : public testing::TestWithParam<DetectorEntry> {};

TEST_P(Shipped, FindsAMirrorAtAnyAngleWithItsWidth) {
  for (int index = 0; index < 8; ++index) {
    const datasets::Sample sample = generators::MakeMirroredScene(
        {.max_objects = 1, .axis_angle_rad = Radians(5 + 23 * index)}, index);
    const Prediction prediction = Detect(GetParam(), *sample.image.Pixels());
    ASSERT_FALSE(prediction.axes.empty()) << index;
    const Axis& best = prediction.axes[0];
    const Segment& truth = sample.truth.axes[0].segment;
    EXPECT_LT(Degrees(AngleBetween(best.segment, truth)), 2) << index;
    EXPECT_LT(Distance(Midpoint(best.segment), truth), 1.5) << index;
    // The objects are half to twice as wide as they are long, and a width is only an estimate.
    EXPECT_NEAR(std::log2(best.width_px / Length(truth)), 0, 1.5) << index;
    EXPECT_GT(best.score, 0.5) << index;
    EXPECT_GT(prediction.map(cv::Point(Midpoint(truth))), 0.5) << index;
  }
}

TEST_P(Shipped, FindsAllFourAxesOfAPlainSquare) {
  cv::Mat1b pixels(256, 256, 255);
  pixels(cv::Rect(64, 64, 128, 128)) = 0;
  const Prediction prediction = Detect(GetParam(), pixels);
  for (const double degrees : {0, 45, 90, 135}) {
    EXPECT_TRUE(std::ranges::any_of(prediction.axes, [&](const Axis& axis) {
      return Degrees(AngleBetween(axis.segment, {{}, Direction(Radians(degrees))})) < 2 &&
             Distance({127.5, 127.5}, axis.segment) < 1.5;
    })) << degrees;
  }
}

TEST_P(Shipped, GivesNoAxisAndABlankMapWithoutSymmetry) {
  Random random(5);
  cv::Mat3b noise(300, 400);
  cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
  for (const cv::Mat& pixels :
       std::vector<cv::Mat>{noise, cv::Mat1b(300, 300, 255), cv::Mat1b(200, 300, uint8_t{0}),
                            generators::PaintedMaterial({400, 300}, random),
                            generators::PlainGround({300, 400}, random)}) {
    const Prediction prediction = Detect(GetParam(), pixels);
    EXPECT_TRUE(prediction.axes.empty() && prediction.centres.empty()) << pixels.size();
    EXPECT_EQ(cv::countNonZero(prediction.map), 0);
  }
}

TEST_P(Shipped, RefusesTheWeightsOfAnotherDetector) {
  const char* other = GetParam().info.finds_centres ? "mirror_match_fast" : "mirror_match";
  EXPECT_THAT(GetParam().make({.settings = {{"weights", other}}}),
              FailsWith("holds weights of", other));
}

INSTANTIATE_TEST_SUITE_P(Fast, Shipped, testing::Values(MirrorMatchFastEntry()));
INSTANTIATE_TEST_SUITE_P(Backbone, Shipped, testing::Values(MirrorMatchEntry()));

TEST(Backbone, FindsTheCentreAndOrderOfRosettesWithAndWithoutMirrors) {
  const datasets::DatasetPtr rosettes = *generators::OrnamentScenes(
      {.kinds = {generators::OrnamentKind::kCyclic, generators::OrnamentKind::kDihedral}}, 6);
  for (int index = 0; index < rosettes->size(); ++index) {
    const datasets::Sample sample = *rosettes->Load(index);
    const Prediction prediction = Detect(MirrorMatchEntry(), *sample.image.Pixels());
    ASSERT_FALSE(prediction.centres.empty()) << index;
    EXPECT_LT(cv::norm(prediction.centres[0].position - sample.truth.centres[0].position), 3)
        << index;
    EXPECT_EQ(prediction.centres[0].order, sample.truth.centres[0].order) << index;
  }
}

}  // namespace
}  // namespace symbench::detectors::mirror_match
