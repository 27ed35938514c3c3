#include "detectors/loy/loy.h"

#include <algorithm>
#include <functional>

#include "detectors/test_scenes.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::loy {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

// A cell of the vote is a degree by a pixel.
constexpr double kTolerancePx = 2;

TEST(Loy, FindsTheAxisOfAMirroredSceneAtAnyAngle) {
  for (int step = 0; step < 14; ++step) {
    const Segment truth = LineThrough({120, 88}, 13.8 * step);
    const Axis axis = Loy(MirroredScene({227, 190}, truth, step)).axes.at(0);
    EXPECT_THAT(axis, LiesAlong(truth, kTolerancePx)) << step;
    EXPECT_GT(Length(axis.segment), 100);
  }
}

TEST(Loy, AnExactVerticalAxisIsFoundOnceAndVertical) {
  const Segment truth = LineThrough({140, 0}, 90);
  const std::vector<Axis> axes = Loy(MirroredScene({220, 200}, truth, 1)).axes;
  ASSERT_THAT(axes, SizeIs(1));
  EXPECT_THAT(axes[0], LiesAlong(truth, 1e-9));
}

TEST(Loy, MirroringTheImageMirrorsTheAxis) {
  for (int seed = 0; seed < 4; ++seed) {
    const cv::Mat image = MirroredScene({200, 160}, LineThrough({90, 75}, 20 + 40 * seed), seed);
    EXPECT_THAT(Loy(Flipped(image)).axes.at(0),
                LiesAlong(Flipped(Loy(image).axes.at(0).segment, image.size()), kTolerancePx));
  }
}

TEST(Loy, RosettesGiveTheirCentreOrderAndRadius) {
  for (int order = 2; order <= 9; ++order) {
    // Off the pixel grid, which would make half and quarter turns match better than the others.
    const Centre truth{.position = {131.3, 112.2}, .radius_px = 100, .order = order};
    const Centre centre = Loy(RosetteScene({256, 230}, truth, order)).centres.at(0);
    EXPECT_LE(cv::norm(centre.position - truth.position), 1) << order;
    EXPECT_EQ(centre.order, order);
    EXPECT_NEAR(centre.radius_px, truth.radius_px, 10) << order;
  }
}

TEST(Loy, GreyAndJpegCopiesGiveTheSameAxis) {
  const Segment truth = LineThrough({110, 90}, 70);
  for (const cv::Mat& copy : DegradedCopies(MirroredScene({240, 200}, truth, 5))) {
    EXPECT_THAT(Loy(copy).axes.at(0), LiesAlong(truth, kTolerancePx));
  }
}

TEST(Loy, ReducedImagesGiveFullSizeCoordinates) {
  const Segment axis = LineThrough({420, 300}, 100);
  EXPECT_THAT(Loy(MirroredScene({800, 600}, axis, 7), {.max_side_px = 200}).axes.at(0),
              LiesAlong(axis, 4 * kTolerancePx));
  const Centre truth{.position = {450, 290}, .radius_px = 280, .order = 4};
  const Centre centre = Loy(RosetteScene({800, 600}, truth, 7), {.max_side_px = 200}).centres.at(0);
  EXPECT_LE(cv::norm(centre.position - truth.position), 4);
}

TEST(Loy, ImagesWithoutKeypointsGiveNothing) {
  for (const cv::Mat& image : {cv::Mat(cv::Mat1b(100, 131, 77)), Noise({1, 1}, 0),
                               Noise({3, 2000}, 0), Noise({2000, 3}, 0)}) {
    const Prediction prediction = Loy(image);
    EXPECT_THAT(prediction.axes, IsEmpty()) << image.size();
    EXPECT_THAT(prediction.centres, IsEmpty()) << image.size();
  }
}

TEST(Loy, ResultsOnNoiseOfAnySizeAreFewSortedAndInsideTheImage) {
  cv::RNG random(8);
  for (int seed = 0; seed < 40; ++seed) {
    const cv::Size size(random.uniform(1, 150), random.uniform(1, 150));
    const std::vector<Axis> axes = Loy(Noise(size, seed), {.max_results = 3}).axes;
    EXPECT_LE(axes.size(), 3);
    EXPECT_TRUE(std::ranges::is_sorted(axes, std::greater(), &Axis::score));
    for (const Axis& axis : axes) EXPECT_EQ(Clip(axis.segment, Frame(size)), axis.segment) << size;
  }
}

}  // namespace
}  // namespace symbench::detectors::loy
