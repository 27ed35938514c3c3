#include "detectors/gestalt/spots.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "core/spot_rendering.h"
#include "gtest/gtest.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::gestalt {
namespace {

void ExpectFound(const Primitive& spot, const SpotFit& fit) {
  ASSERT_FALSE(fit.primitives.empty());
  const Primitive found = std::ranges::min(
      fit.primitives, {}, [&](const Primitive& p) { return cv::norm(p.position - spot.position); });
  // Rounding to 8 bits is the only noise.
  EXPECT_LT(cv::norm(found.position - spot.position), 0.01 * spot.scale_px);
  EXPECT_NEAR(found.scale_px / spot.scale_px, 1, 0.02);
  EXPECT_NEAR(std::sin(found.orientation_rad - spot.orientation_rad), 0, 0.02);
  EXPECT_NEAR(found.assessment, spot.assessment, 0.01);
}

TEST(FitSpots, RecoversOneSpotOfAnySize) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const std::vector<Primitive> spot = {{{random.Uniform(70, 80), random.Uniform(70, 80)},
                                          6.0 + 2 * trial,
                                          random.Uniform(0, kPi),
                                          random.Uniform(0.5, 1)}};
    const SpotFit fit = FitSpots(RenderSpots(spot, {150, 150}));
    EXPECT_EQ(fit.primitives.size(), 1);
    ExpectFound(spot[0], fit);
    EXPECT_LT(fit.unexplained, 0.03);
  }
}

TEST(FitSpots, SeparatesSpotsThatOverlap) {
  const std::vector<Primitive> spots = {{{40, 40}, 40, 0.2, 1}, {{56, 52}, 36, 1.1, 0.7}};
  const SpotFit fit = FitSpots(RenderSpots(spots, {100, 100}));
  EXPECT_EQ(fit.primitives.size(), 2);
  for (const Primitive& spot : spots) ExpectFound(spot, fit);
}

TEST(FitSpots, DoesNotExplainNoise) {
  cv::Mat1b noise(100, 100);
  cv::randu(noise, 0, 256);
  EXPECT_GT(FitSpots(noise).unexplained, kMaxUnexplained);
}

}  // namespace
}  // namespace symbench::detectors::gestalt
