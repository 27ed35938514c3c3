#include "detectors/gestalt/derivation.h"

#include "gtest/gtest.h"

namespace symbench::detectors::gestalt {
namespace {

TEST(DrawDerivation, MarksTheResultAndItsPartsButNothingElse) {
  const Levels levels = {
      {Operation::kPrimitive, {{{{50, 100}, 40}}, {{{90, 100}, 40}}, {{{200, 200}, 40}}}},
      {Operation::kReflection, {{{{70, 100}, 80, kPi / 2}, {0, 1}}}}};
  const cv::Mat3b strip = DrawDerivation(levels, 0, {256, 256});
  // Each panel shows the frame at twice its size, inside a border and under a title.
  const auto hub = [&](int level, int index) {
    const Point corner(level * strip.cols / 2.0 + 2, 28);
    return strip(cv::Point(corner + 2 * levels[level].nodes[index].gestalt.position));
  };
  const cv::Vec3b red(0, 30, 220);
  EXPECT_EQ(hub(0, 0), red);
  EXPECT_EQ(hub(0, 1), red);
  EXPECT_EQ(hub(1, 0), red);
  EXPECT_EQ(hub(0, 2)[0], hub(0, 2)[2]);
  EXPECT_LT(hub(0, 2)[0], 200);
}

}  // namespace
}  // namespace symbench::detectors::gestalt
