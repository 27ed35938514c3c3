#include "generators/mirrored_scenes.h"

#include "core/status_matchers.h"
#include "opencv2/core.hpp"

namespace symbench::generators {
namespace {

// The mean difference between pixels that face each other across the axis, near it.
double ObjectAsymmetry(const cv::Mat3b& image, const Segment& axis) {
  const Point across = Direction(Orientation(axis) + kPi / 2) * Length(axis);
  double sum = 0;
  for (int i = 0; i < 200; ++i) {
    const Point foot = axis.a + (0.3 + 0.002 * i) * (axis.b - axis.a);
    const Point offset = (0.02 + 0.015 * (i % 10)) * across;
    sum += cv::norm(cv::Vec3d(image(cv::Point(foot + offset))) -
                    cv::Vec3d(image(cv::Point(foot - offset))));
  }
  return sum / 200;
}

TEST(MirroredScenes, EachLabelIsAMirrorAxisAndTwoPixelsAsideIsNot) {
  for (int index = 0; index < 20; ++index) {
    const datasets::Sample sample = MakeMirroredScene({.noise_levels = 0}, index);
    EXPECT_EQ(sample.truth.axes.size() == 1, index % 2 == 0);
    const cv::Mat3b pixels = *sample.image.Pixels();
    for (const auto& [axis, votes, width_px] : sample.truth.axes) {
      EXPECT_EQ(Clip(axis, Frame(pixels.size())), axis);
      const Point aside = 2 * Direction(Orientation(axis) + kPi / 2);
      EXPECT_LT(2 * ObjectAsymmetry(pixels, axis),
                ObjectAsymmetry(pixels, {axis.a + aside, axis.b + aside}))
          << index;
    }
  }
}

TEST(MirroredScenes, ASceneDependsOnItsSeedAndIndexAlone) {
  const std::string hash = MakeMirroredScene({}, 3).image.Hash();
  EXPECT_EQ((*MirroredScenes({}, 9))->Load(3)->image.Hash(), hash);
  EXPECT_NE(MakeMirroredScene({}, 5).image.Hash(), hash);
  EXPECT_NE(MakeMirroredScene({.seed = 2}, 3).image.Hash(), hash);
}

TEST(MirroredScenes, AnImpossibleOptionIsNamed) {
  EXPECT_THAT(MirroredScenes({.clutter_shapes = -1}, 1), FailsWith("clutter is -1"));
  EXPECT_THAT(MirroredScenes({.size = {10, 100}}, 1), FailsWith("width is 10"));
}

}  // namespace
}  // namespace symbench::generators
