#include "learning/examples.h"

#include "gtest/gtest.h"
#include "learning/preprocessing.h"
#include "learning/targets.h"
#include "opencv2/imgproc.hpp"

namespace symbench::learning {
namespace {

Point Centroid(const cv::Mat& image) {
  const cv::Moments moments = cv::moments(image);
  return {moments.m10 / moments.m00, moments.m01 / moments.m00};
}

cv::Mat1f Red(const cv::Mat3f& input) {
  cv::Mat1f red;
  cv::extractChannel(input, red, 0);
  return cv::Mat1f(red - red(0, 0));
}

// A red band on black, labelled as an axis.
class ExamplesTest : public testing::Test {
 protected:
  ExamplesTest() { cv::line(pixels_, cv::Point(120, 80), cv::Point(150, 110), {0, 0, 255}, 10); }

  cv::Mat3b pixels_ = cv::Mat3b::zeros(200, 300);
  const Truth truth_ = {.size = {300, 200}, .axes = {{{{120, 80}, {150, 110}}, 50}}};
};

TEST_F(ExamplesTest, TheTargetMovesWithTheImage) {
  for (const Fit fit : {Fit::kStretch, Fit::kPad}) {
    const Recipe recipe = {.side_px = 96,
                           .fit = fit,
                           .window_px = 80,
                           .augmentation = {0.5, 0.5, 0.5, 30, 0.2, 0.05},
                           .class_loss = 1};
    const Source source = MakeSource(recipe, pixels_, truth_);
    Random random(1);
    for (int trial = 0; trial < 30; ++trial) {
      const Example example = DrawExample(recipe, source, random);
      EXPECT_LT(cv::norm(Centroid(Red(example.input)) - Centroid(example.target)), 0.05);
      EXPECT_LT(cv::norm(Centroid(example.classes) - Centroid(example.target)),
                1);  // Ends are rounded.
      EXPECT_NEAR(cv::sum(example.weight)[0] / cv::sum(example.target)[0], 3, 1e-3);  // 50 votes.
    }
  }
}

TEST(TargetsTest, ClippingMakesACrossingAsBrightAsALine) {
  const Truth cross = {.size = {40, 40}, .axes = {{{{20, 0}, {20, 39}}}, {{{0, 20}, {39, 20}}}}};
  const cv::Mat2f clipped = DrawTargets({.target = Target::kClipped}, cross);
  EXPECT_NEAR(clipped(20, 20)[0], clipped(8, 20)[0], 1e-6);
  const cv::Mat2f blurred = DrawTargets({.target = Target::kBlurred}, cross);
  EXPECT_NEAR(blurred(8, 20)[0], 0.21260943, 1e-6);
  EXPECT_GT(blurred(20, 20)[0], 0.37);
  EXPECT_NEAR(DrawTargets({.target = Target::kGaussian}, cross)(5, 25)[0], std::exp(-0.5), 1e-5);
}

TEST(TargetsTest, ClassesAreEquiSyms) {
  const Truth truth = {
      .size = {100, 100},
      .axes = {{{{10, 0}, {10, 20}}}, {{{20, 10}, {40, 10}}}, {{{50, 20}, {70, 0}}}},
      .centres = {{{10, 10}, 0, 0}, {{30, 10}, 0, 14}, {{60, 10}, 0, 13}},
      .ellipses = {{{50, 70}, 40, 40}}};
  const auto classes = [&](Symmetry symmetry) {
    const cv::Mat1f map = DrawClasses(symmetry, truth, cv::Matx23d::eye(), truth.size);
    return std::vector{map(10, 10), map(10, 30), map(10, 60), map(70, 60), map(10, 13)};
  };
  EXPECT_EQ(classes(Symmetry::kReflection), (std::vector<float>{8, 4, 6, 4, 0}));
  EXPECT_EQ(classes(Symmetry::kRotation), (std::vector<float>{2, 14, 3, 0, 0}));
}

}  // namespace
}  // namespace symbench::learning
