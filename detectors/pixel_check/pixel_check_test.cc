#include "detectors/pixel_check/pixel_check.h"

#include "detectors/pixel_check/pruning.h"
#include "generators/ornaments/material.h"
#include "generators/ornaments/ornament.h"
#include "gmock/gmock.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::pixel_check {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

PixelCheck CheckOf(const cv::Mat& image) { return {image, image.size()}; }

// A rosette of radius 90 about (140, 110), on paint without symmetry.
cv::Mat3b Rosette(const generators::SymmetryGroup& group) {
  Random random(3);
  cv::Mat3b image = generators::PaintedMaterial({256, 220}, random);
  Truth truth;
  generators::Paint({group, {{140, 110}, 180, 180}, generators::Ornament::Outline::kEllipse, 180},
                    generators::PaintedMaterial({256, 256}, random), 0, random, image, truth);
  return image;
}

TEST(PixelCheck, SettlesARoughAxisAndCutsItToItsObject) {
  const std::vector<Axis> axes = CheckOf(Rosette(generators::DihedralGroup(1)))
                                     .Axes({{{{137, 0}, {145, 219}}, 1, 2},
                                            {{{141, 40}, {141, 180}}, 1, 1},
                                            {{{20, 110}, {240, 110}}}});
  ASSERT_THAT(axes, SizeIs(1));
  EXPECT_LT(cv::norm(Midpoint(axes[0].segment) - Point(140, 110)), 8);
  EXPECT_LT(Distance({140, 110}, axes[0].segment), 1);
  EXPECT_NEAR(Length(axes[0].segment), 180, 30);  // The disc narrows to nothing at its ends.
  EXPECT_EQ(axes[0].depth, 1);
}

TEST(PixelCheck, TellsEveryOrderFromItsDivisors) {
  for (int order = 2; order <= 9; ++order) {
    const auto centres =
        CheckOf(Rosette(generators::CyclicGroup(order))).Centres({{{143, 108}}, {{60, 60}}});
    ASSERT_THAT(centres, SizeIs(1)) << order;
    EXPECT_EQ(centres[0].order, order);
    EXPECT_LT(cv::norm(centres[0].position - Point(140, 110)), 2) << order;
    EXPECT_NEAR(centres[0].radius_px, 90, 12) << order;
  }
}

TEST(PixelCheck, ARingIsACentreWithoutAnOrderAndASquareHasFourOfEach) {
  cv::Mat1b ring(201, 201, 255);
  cv::circle(ring, {100, 100}, 70, 0, 9, cv::LINE_AA);
  EXPECT_EQ(CheckOf(ring).Centres({{{100, 100}}}).at(0).order, 0);
  cv::Mat1b square(201, 201, 255);
  square(cv::Rect(50, 50, 101, 101)) = 0;
  EXPECT_EQ(CheckOf(square).Centres({{{100, 100}}}).at(0).order, 4);
  EXPECT_THAT(CheckOf(square).Axes({{{{100, 50}, {100, 150}}},
                                    {{{50, 100}, {150, 100}}},
                                    {{{50, 50}, {150, 150}}},
                                    {{{50, 150}, {150, 50}}}}),
              SizeIs(4));
}

TEST(PixelCheck, StripesNoiseAndBlankImagesBearNothingOut) {
  cv::Mat1b stripes(201, 201, 255);
  for (int y = 16; y < 190; y += 20) stripes.rowRange(y, y + 9) = 0;
  cv::Mat1b noise(201, 201);
  cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
  for (const cv::Mat1b& image : {stripes, noise, cv::Mat1b(201, 201, 9), cv::Mat1b(1, 1, 9)}) {
    const PixelCheck check = CheckOf(image);
    EXPECT_THAT(check.Axes({{{{100, 0}, {100, 200}}}, {{{0, 100}, {200, 100}}}, {}}), IsEmpty());
    EXPECT_THAT(check.Centres({{{100, 100}}, {{-5, 1e6}}}), IsEmpty());
  }
}

TEST(Prune, APlateKeepsTwoOfItsAxesAndSlightOnesGo) {
  Prediction plate{.centres = {{{100, 100}, 80, 0, 0.5}}};
  for (int i = 0; i < 6; ++i) {
    const Point half = 80 * Direction(i * 0.5);
    plate.axes.push_back({{Point(100, 100) - half, Point(100, 100) + half}, 0.4});
  }
  plate.axes.push_back({{{300, 0}, {300, 50}}, 0.2});
  plate.axes.push_back({{{400, 0}, {400, 50}}, 0.1});
  EXPECT_THAT(Prune(plate).axes, testing::ElementsAre(plate.axes[0], plate.axes[3], plate.axes[6]));
}

TEST(Prune, FourEvenMirrorsRaiseAnOrderOfTwo) {
  for (const auto& [step_deg, order] : {std::pair(45, 4), std::pair(35, 2)}) {
    Prediction cloth{.centres = {{{100, 100}, 80, 2}}};
    for (int i = 0; i < 4; ++i) {
      const Point half = 80 * Direction(Radians(i * step_deg));
      cloth.axes.push_back({{Point(100, 100) - half, Point(100, 100) + half}});
    }
    EXPECT_EQ(Prune(cloth).centres[0].order, order);
  }
}

}  // namespace
}  // namespace symbench::detectors::pixel_check
