#include "detectors/wavelet_sym/wavelet_sym.h"

#include <algorithm>
#include <vector>

#include "detectors/test_scenes.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::wavelet_sym {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::SizeIs;

constexpr WaveletSymOptions kOriginal{.mode = WaveletSymMode::kOriginal};

// A cell of the vote is half a degree by a pixel, and feature points are whole pixels.
constexpr double kTolerancePx = 2.5;

TEST(WaveletSym, FindsTheAxisOfAMirroredSceneAtAnyAngle) {
  for (int degrees = 0; degrees < 180; degrees += 15) {
    const Segment truth = LineThrough({120, 88}, degrees);
    const std::vector<Axis> axes = WaveletSym(MirroredScene({227, 190}, truth, degrees));
    ASSERT_THAT(axes, SizeIs(10));
    EXPECT_THAT(axes[0], LiesAlong(truth, kTolerancePx)) << degrees;
    EXPECT_GT(Length(axes[0].segment), 100);
    EXPECT_TRUE(std::ranges::is_sorted(axes, std::greater(), &Axis::score));
  }
}

TEST(WaveletSym, MirroringTheImageMirrorsTheAxis) {
  for (int seed = 0; seed < 4; ++seed) {
    const cv::Mat image = MirroredScene({200, 160}, LineThrough({90, 75}, 20 + 40 * seed), seed);
    const Segment best = WaveletSym(image).at(0).segment;
    EXPECT_THAT(WaveletSym(Flipped(image)).at(0),
                LiesAlong(Flipped(best, image.size()), kTolerancePx));
  }
}

TEST(WaveletSym, OnlyTheOriginalMirrorsLevelAxesAboutTheMiddle) {
  const Segment truth = LineThrough({0, 70}, 0);
  const cv::Mat image = MirroredScene({200, 200}, truth, 3);
  EXPECT_THAT(WaveletSym(image).at(0), LiesAlong(truth, 1));
  EXPECT_THAT(WaveletSym(image, kOriginal),
              Contains(LiesAlong(LineThrough({0, 128}, 0), kTolerancePx)));
}

TEST(WaveletSym, OnlyTheOriginalTiltsVerticalAxes) {
  const cv::Mat image = MirroredScene({200, 200}, LineThrough({99.5, 0}, 90), 4);
  EXPECT_NEAR(Degrees(Orientation(WaveletSym(image).at(0).segment)), 90, 1e-9);
  EXPECT_NEAR(std::abs(Degrees(Orientation(WaveletSym(image, kOriginal).at(0).segment)) - 90),
              90.0 / 359, 1e-9);
}

TEST(WaveletSym, FindsTheFourAxesOfAPlainSquare) {
  for (const int type : {CV_8UC1, CV_8UC3}) {
    for (const cv::Rect square : {cv::Rect(64, 64, 128, 128), cv::Rect(40, 70, 101, 101)}) {
      cv::Mat image(256, 256, type, cv::Scalar::all(255));
      image(square) = cv::Scalar::all(0);
      const std::vector<Axis> axes = WaveletSym(image, {.max_axes = 4});
      const Point middle = Point(square.tl() + square.br() - cv::Point(1, 1)) / 2;
      for (const int degrees : {0, 45, 90, 135}) {
        // Filtering wraps round, so the copies of an off-centre square pull its diagonals a little.
        EXPECT_THAT(axes, Contains(LiesAlong(LineThrough(middle, degrees), 2 * kTolerancePx)))
            << square << degrees;
      }
    }
  }
}

TEST(WaveletSym, GreyAndJpegCopiesGiveTheSameAxis) {
  const Segment truth = LineThrough({110, 90}, 70);
  for (const cv::Mat& copy : DegradedCopies(MirroredScene({240, 200}, truth, 5))) {
    EXPECT_THAT(WaveletSym(copy).at(0), LiesAlong(truth, kTolerancePx));
  }
}

TEST(WaveletSym, AViewGivesTheSameAsItsCopy) {
  const cv::Mat image = MirroredScene({160, 120}, LineThrough({70, 60}, 90), 6);
  for (const cv::Mat& copy : DegradedCopies(image)) {
    const cv::Mat view = copy(cv::Rect(13, 7, 113, 89));
    EXPECT_THAT(WaveletSym(view), SizeIs(10));
    EXPECT_EQ(WaveletSym(view), WaveletSym(view.clone()));
  }
}

TEST(WaveletSym, ReducedImagesGiveFullSizeCoordinates) {
  const Segment truth = LineThrough({420, 300}, 100);
  EXPECT_THAT(WaveletSym(MirroredScene({800, 600}, truth, 7), {.max_side_px = 200}).at(0),
              LiesAlong(truth, 4 * kTolerancePx));
}

TEST(WaveletSym, BlankTinyAndThinImagesHaveNoAxis) {
  EXPECT_THAT(WaveletSym(cv::Mat3b(100, 131, cv::Vec3b(9, 200, 77))), IsEmpty());
  for (const cv::Size size : {cv::Size(1, 1), {24, 24}, {3, 2000}, {2000, 3}}) {
    EXPECT_THAT(WaveletSym(Noise(size, 1)), IsEmpty()) << size;
  }
}

TEST(WaveletSym, AxesOfNoiseOfAnySizeStayInsideTheImage) {
  cv::RNG random(8);
  for (int seed = 0; seed < 30; ++seed) {
    const cv::Size size(random.uniform(5, 80), random.uniform(5, 80));
    for (const Axis& axis :
         WaveletSym(Noise(size, seed), seed % 2 ? kOriginal : WaveletSymOptions{})) {
      EXPECT_EQ(Clip(axis.segment, Frame(size)), axis.segment) << size;
      EXPECT_GT(axis.score, 0);
    }
  }
}

}  // namespace
}  // namespace symbench::detectors::wavelet_sym
