#include "core/spot_rendering.h"

#include <cmath>
#include <vector>

#include "core/random.h"
#include "gtest/gtest.h"

namespace symbench {
namespace {

TEST(RenderSpots, EveryPixelFollowsTheFormula) {
  Random random(1);
  std::vector<Primitive> spots(12);
  for (Primitive& spot : spots) {
    spot = {{random.Uniform(-20, 100), random.Uniform(-20, 80)},
            random.Uniform(2, 50),
            random.Uniform(0, kPi),
            random.Uniform()};
  }
  const cv::Mat1b grey = RenderSpots(spots, {80, 60});
  for (int i = 0; i < 80 * 60; ++i) {
    const cv::Point pixel(i % 80, i / 80);
    double ink = 0;
    for (const Primitive& spot : spots) {
      const Point z = (Point(pixel) - spot.position) / spot.scale_px;
      const Point u = Direction(spot.orientation_rad);
      ink = std::max(ink,
                     spot.assessment *
                         std::exp(-(std::pow(4 * z.dot(u), 2) + std::pow(8 * z.cross(u), 2)) / 2));
    }
    ASSERT_NEAR(grey(pixel), 255 * (1 - ink), 0.501);
  }
}

}  // namespace
}  // namespace symbench
