#include "detectors/gestalt/gestalt.h"

#include <algorithm>

#include "core/spot_rendering.h"
#include "core/status_matchers.h"
#include "generators/clutter/scene.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::gestalt {
namespace {

Prediction Detect(const cv::Mat& pixels, const std::map<std::string, std::string>& settings = {},
                  const std::vector<Primitive>& primitives = {}) {
  const auto detector = GestaltEntry().make({.settings = settings});
  return *(*detector)->Detect({.pixels = pixels, .size = pixels.size(), .primitives = primitives});
}

TEST(Gestalt, FindsThePentagonAtAnyResolution) {
  for (const int side : {256, 513, 2052}) {
    const generators::ClutterScene scene =
        generators::Resized(*generators::MakeClutterScene({.clutter = 25}, 1, 0), side);
    const Prediction prediction = Detect(RenderSpots(scene.primitives, scene.truth.size));
    EXPECT_EQ(prediction.centre_map.size(), scene.truth.size);
    EXPECT_LT(cv::norm(prediction.centres.at(0).position - scene.foreground.position), 0.01 * side);
    for (const TrueAxis& truth : scene.truth.axes) {
      EXPECT_TRUE(std::ranges::any_of(prediction.axes, [&](const Axis& axis) {
        return AngleBetween(axis.segment, truth.segment) < Radians(1) &&
               Distance(Midpoint(axis.segment), truth.segment) < 1;
      }));
    }
  }
}

TEST(Gestalt, ReadsTheListOnlyWhenTold) {
  const generators::ClutterScene scene = *generators::MakeClutterScene({}, 1, 0);
  const cv::Mat1b blank(scene.truth.size, 255);
  EXPECT_TRUE(Detect(blank, {}, scene.primitives).centres.empty());
  const Prediction prediction =
      Detect(blank, {{"primitives", "list"}, {"pipeline", "rotation"}}, scene.primitives);
  EXPECT_LT(cv::norm(prediction.centres.at(0).position - scene.foreground.position), 20);
  EXPECT_EQ(prediction.centres[0].order, 5);
  EXPECT_NEAR(prediction.centres[0].radius_px, scene.truth.centres[0].radius_px, 1e-6);
}

TEST(Gestalt, FindsTheAxisOfMirroredRegions) {
  cv::Mat3b half(300, 200, cv::Vec3b(90, 120, 100));
  cv::ellipse(half, {{165, 100}, {70, 24}, 50}, {250, 240, 200}, cv::FILLED);
  cv::ellipse(half, {{160, 190}, {64, 30}, -20}, {10, 10, 40}, cv::FILLED);
  cv::Mat3b image;
  cv::copyMakeBorder(half, image, 0, 0, 0, 130, cv::BORDER_REFLECT);
  const Segment axis = Detect(image).axes.at(0).segment;
  EXPECT_NEAR(axis.a.x, 199.5, 2);  // Regions are found on a smaller copy.
  EXPECT_NEAR(axis.b.x, 199.5, 2);
}

TEST(Gestalt, FindsNothingInDegenerateImages) {
  for (const cv::Size size : {cv::Size(1, 1), {3, 2000}, {50, 50}}) {
    for (const int grey : {0, 255}) {
      const Prediction prediction = Detect(cv::Mat1b(size, grey));
      EXPECT_TRUE(prediction.axes.empty() && prediction.centres.empty());
    }
  }
}

TEST(Gestalt, BadSettingsAreNamed) {
  EXPECT_OK(ParseGestaltSettings({{"pipeline", "deep"}, {"thresholds", "0.9,0.9,0.95"}}));
  EXPECT_THAT(ParseGestaltSettings({{"thresholds", "0.5,high"}}), FailsWith("'0.5,high'"));
  EXPECT_THAT(ParseGestaltSettings({{"neighbours", "0"}}), FailsWith("neighbours is 0"));
  EXPECT_THAT(ParseGestaltSettings({{"primitives", "spot"}}), FailsWith("'spot'", "spots"));
}

}  // namespace
}  // namespace symbench::detectors::gestalt
