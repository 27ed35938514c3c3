#include "detectors/loy/rotation.h"

#include <vector>

#include "gtest/gtest.h"

namespace symbench::detectors::loy {
namespace {

// Keypoints with one descriptor, evenly round (50, 40) at 30 pixels.
std::vector<Keypoint> Ring(int count) {
  std::vector<Keypoint> keypoints;
  keypoints.reserve(count);
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * kPi * i / count;
    keypoints.push_back({Point(50, 40) + 30 * Direction(angle), 2, angle + 1});
  }
  return keypoints;
}

TEST(FindCentres, ARingOfCopiesGivesItsCentreRadiusAndOrder) {
  for (const int count : {3, 4, 5}) {
    const std::vector<Centre> centres = FindCentres(Ring(count), {100, 90}, 10);
    ASSERT_EQ(centres.size(), 1);
    EXPECT_EQ(centres[0].position, Point(50, 40));
    EXPECT_NEAR(centres[0].radius_px, 30, 1e-9);
    EXPECT_EQ(centres[0].order, count);
    // Every ordered pair votes, and the kernel's middle tap is 0.16396.
    EXPECT_NEAR(centres[0].score, count * (count - 1) * 0.16396 * 0.16396, 1e-3);
  }
}

TEST(FindCentres, FourCoincidentVotesAreTooFew) {
  // Two pairs, each a half turn, too unlike in scale to pair across.
  std::vector<Keypoint> keypoints = Ring(4);
  keypoints[1].scale_px = keypoints[3].scale_px = 9;
  EXPECT_TRUE(FindCentres(keypoints, {100, 90}, 10).empty());
}

TEST(FindCentres, ShiftedCopiesAndCentresOutsideTheImageGiveNone) {
  EXPECT_TRUE(FindCentres(Ring(5), {49, 90}, 10).empty());
  std::vector<Keypoint> keypoints = Ring(5);
  for (Keypoint& keypoint : keypoints) keypoint.orientation_rad = 1;
  EXPECT_TRUE(FindCentres(keypoints, {100, 90}, 10).empty());
}

}  // namespace
}  // namespace symbench::detectors::loy
