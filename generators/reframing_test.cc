#include "generators/reframing.h"

#include "core/random.h"
#include "core/status_matchers.h"
#include "generators/mirrored_scenes.h"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

datasets::Sample DrawnAxis(const Segment& axis) {
  cv::Mat1b pixels(200, 300, uint8_t{0});
  cv::line(pixels, axis.a, axis.b, 255, 7);
  return {io::Image(pixels), {.size = pixels.size(), .axes = {{axis, 9, 40}}}};
}

TEST(Reframe, TheAxisFollowsThePixels) {
  const datasets::Sample sample = DrawnAxis({{130, 70}, {175, 135}});
  for (int trial = 0; trial < 20; ++trial) {
    Random random(trial);
    const Reframing reframing = {{random.Uniform(130, 170), random.Uniform(80, 120)},
                                 {160, 140},
                                 random.Uniform(-3, 3),
                                 random.Chance(0.5)};
    ASSERT_OK_AND_ASSIGN(const datasets::Sample view, Reframe(sample, reframing));
    ASSERT_EQ(view.truth.axes.size(), 1);
    const auto& [segment, votes, width_px] = view.truth.axes[0];
    const cv::Mat1b pixels = *view.image.Pixels();
    for (const Point point : {segment.a, segment.b, Midpoint(segment)})
      EXPECT_GT(pixels(cv::Point(point)), 200);
    EXPECT_EQ(votes, 9);
    EXPECT_EQ(width_px, 40);
  }
}

TEST(Reframe, ADiscCutsAxesAndFillsItsCorners) {
  Reframing disc = RotatedDisc({300, 200}, kPi / 2);
  disc.fill = 77;
  ASSERT_OK_AND_ASSIGN(const datasets::Sample view,
                       Reframe(DrawnAxis({{0, 99.5}, {299, 99.5}}), disc));
  EXPECT_EQ(view.image.Pixels()->at<uint8_t>(5, 5), 77);
  ASSERT_EQ(view.truth.axes.size(), 1);
  EXPECT_NEAR(Length(view.truth.axes[0].segment), 200, 1e-6);
  EXPECT_NEAR(Orientation(view.truth.axes[0].segment), kPi / 2, 1e-6);
  EXPECT_TRUE(Reframe(DrawnAxis({{10, 10}, {10, 190}}), disc)->truth.axes.empty());
}

TEST(RotatedDiscs, TurnBy20To70DegreesEitherWay) {
  const datasets::DatasetPtr rotated = RotatedDiscs(
      *MirroredScenes({.size = {96, 96}, .max_objects = 1, .axis_angle_rad = kPi / 2}, 20));
  EXPECT_EQ(rotated->info().name, "mirrored_scenes_turned");
  int clockwise = 0;
  for (int i = 0; i < rotated->size(); ++i) {
    const double rotation_deg =
        Degrees(Orientation(rotated->Load(i)->truth.axes.at(0).segment)) - 90;
    EXPECT_NEAR(std::abs(rotation_deg), 45, 25);
    clockwise += rotation_deg > 0;
  }
  EXPECT_NEAR(clockwise, 10, 7);
}

}  // namespace
}  // namespace symbench::generators
