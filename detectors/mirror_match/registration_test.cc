#include "detectors/mirror_match/registration.h"

#include "generators/mirrored_scenes.h"
#include "gtest/gtest.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::mirror_match {
namespace {

struct Scene {
  explicit Scene(int index) {
    const datasets::Sample sample =
        generators::MakeMirroredScene({.size = {512, 384}, .max_objects = 1}, index);
    pixels = *sample.image.Pixels();
    features = {pixels.size(), ComputeCues(pixels)};
    axis = sample.truth.axes[0].segment;
  }

  cv::Mat pixels;
  Features features;
  Segment axis;
};

Segment Nudged(const Segment& axis, double shift_px, double rotation_deg) {
  const Point along = Direction(Orientation(axis) + Radians(rotation_deg));
  const Point middle = Midpoint(axis) + shift_px * Point(along.y, -along.x);
  return {middle - along * Length(axis) / 2, middle + along * Length(axis) / 2};
}

TEST(Agreement, IsHighAboutAMirrorAtAnyAngleAndLowBesideIt) {
  for (int index = 0; index < 10; ++index) {
    const Scene scene(index);
    const double width_px = Length(scene.axis) / 2;
    // Not 1, since the cues of an oblique mirror are interpolated.
    EXPECT_GT(Agreement(scene.features, scene.axis, width_px), 0.8) << index;
    EXPECT_LT(Agreement(scene.features, Nudged(scene.axis, 20, 0), width_px), 0.3) << index;
  }
}

TEST(Register, SettlesARoughAxisOnTheMirror) {
  for (int index = 0; index < 10; ++index) {
    const Scene scene(index);
    const Ridge rough = {Nudged(scene.axis, index % 2 == 0 ? 3 : -2, index % 3 == 0 ? 3 : -2),
                         Length(scene.axis) / 2};
    const Segment settled = Register(scene.features, rough, 0.5).segment;
    EXPECT_LT(Distance(Midpoint(settled), scene.axis), 1) << index;
    EXPECT_LT(Degrees(AngleBetween(settled, scene.axis)), 1) << index;
  }
}

TEST(Register, LeavesAnAxisWhoseSidesDisagree) {
  const Scene scene(0);
  const Ridge wrong = {Nudged(scene.axis, 30, 25), 100};
  EXPECT_EQ(Register(scene.features, wrong, 0.5).segment, wrong.segment);
}

TEST(TrimFeaturelessEnds, StopsAtTheFigure) {
  cv::Mat1b pixels(512, 512, 255);
  pixels(cv::Rect(156, 156, 200, 200)) = 0;
  const Segment cut =
      TrimFeaturelessEnds({pixels.size(), ComputeCues(pixels)}, {{{255.5, 60}, {255.5, 300}}, 220})
          .segment;
  // An edge spreads over two cells of the cues.
  EXPECT_NEAR(cut.a.y, 156, 10);
  EXPECT_NEAR(cut.b.y, 300, 1e-9);
}

TEST(Recolouring, GivesTheCuesOfTheNegativeImage) {
  const Scene scene(1);
  const cv::Mat negative = ComputeCues(cv::Scalar::all(255) - scene.pixels);
  const auto factors = Recolouring({-1, -1, -1});
  double error = 0;
  for (size_t i = 0; i < negative.total() * kCueChannels; ++i) {
    error += std::abs(negative.ptr<float>()[i] -
                      scene.features.cues.ptr<float>()[i] * factors[i % kCueChannels]);
  }
  // The reduced image is rounded to 8 bits.
  EXPECT_LT(error / negative.total() / kCueChannels, 0.02);
}

}  // namespace
}  // namespace symbench::detectors::mirror_match
