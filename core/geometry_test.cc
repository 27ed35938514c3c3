#include "core/geometry.h"

#include "core/random.h"
#include "gtest/gtest.h"

namespace symbench {
namespace {

TEST(Geometry, APositiveRotationTurnsABoxClockwiseOnScreen) {
  const Box box{{100, 50}, 20, 40, 90};
  const Segment vertical = MidlineOf(box, Midline::kVertical);
  EXPECT_LT(cv::norm(vertical.a - Point(120, 50)), 1e-9);
  EXPECT_LT(cv::norm(vertical.b - Point(80, 50)), 1e-9);
  const Segment level = MidlineOf(box, Midline::kHorizontal);
  EXPECT_LT(cv::norm(level.a - Point(100, 40)), 1e-9);
  EXPECT_LT(cv::norm(level.b - Point(100, 60)), 1e-9);
}

TEST(Geometry, AnglesIgnoreTheOrderOfTheEnds) {
  EXPECT_DOUBLE_EQ(Orientation({{5, 0}, {0, 0}}), 0);
  EXPECT_DOUBLE_EQ(Orientation({{0, 5}, {0, 0}}), kPi / 2);
  EXPECT_DOUBLE_EQ(AngleBetween({{0, 0}, {1, 0}}, {{1, 1}, {0, 0}}), kPi / 4);
}

TEST(Geometry, DistanceIsToTheSegmentAndNotItsLine) {
  EXPECT_DOUBLE_EQ(Distance({5, 3}, {{0, 0}, {10, 0}}), 3);
  EXPECT_DOUBLE_EQ(Distance({13, 4}, {{0, 0}, {10, 0}}), 5);
  EXPECT_DOUBLE_EQ(Distance({3, 4}, {{0, 0}, {0, 0}}), 5);
}

TEST(Geometry, ClipKeepsExactlyThePointsInside) {
  Random random(1);
  const cv::Rect2d frame = Frame({40, 30});
  const auto anywhere = [&] { return Point{random.Uniform(-30, 70), random.Uniform(-30, 60)}; };
  for (int trial = 0; trial < 500; ++trial) {
    const Segment segment{anywhere(), anywhere()};
    const Point point = segment.a + random.Uniform() * (segment.b - segment.a);
    const std::optional<Segment> clipped = Clip(segment, frame);
    EXPECT_EQ(frame.contains(point), clipped && Distance(point, *clipped) < 1e-9);
  }
}

TEST(Geometry, SegmentsCrossAtTheirEndsButNotBeyond) {
  EXPECT_EQ(Crossing({{0, 0}, {4, 0}}, {{4, -1}, {4, 1}}), Point(4, 0));
  EXPECT_EQ(Crossing({{0, 0}, {3, 0}}, {{4, -1}, {4, 1}}), std::nullopt);
  EXPECT_EQ(Crossing({{0, 0}, {3, 0}}, {{1, 0}, {2, 0}}), std::nullopt);
}

TEST(Geometry, RescalingKeepsTheMiddleInTheMiddle) {
  EXPECT_EQ(Rescale({4.5, 2}, {10, 5}, {100, 50}), Point(49.5, 24.5));
}

}  // namespace
}  // namespace symbench
