#include "core/band.h"

#include "core/random.h"
#include "gtest/gtest.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

TEST(Band, IsExactlyOpenCvsLineEvenWhereItLeavesTheImage) {
  Random random(1);
  const auto anywhere = [&] { return Point{random.Uniform(-60, 140), random.Uniform(-60, 120)}; };
  const auto truncated = [](Point p) {
    return cv::Point(static_cast<int>(p.x), static_cast<int>(p.y));
  };
  for (int trial = 0; trial < 1000; ++trial) {
    const Segment segment{anywhere(), anywhere()};
    const int width_px = random.Integer(1, 41);
    cv::Mat1b expected = cv::Mat1b::zeros(60, 80);
    cv::line(expected, truncated(segment.a), truncated(segment.b), 1, width_px);
    cv::Mat1b drawn = cv::Mat1b::zeros(expected.size());
    for (const PixelRun& run : Band(segment, width_px, drawn.size())) {
      drawn.row(run.y).colRange(run.begin, run.end) += 1;
    }
    ASSERT_EQ(cv::norm(drawn, expected), 0) << trial;
  }
}

TEST(Band, AMapHoldsTheGreatestRelativeScore) {
  const cv::Mat1f map = DrawAxisMap({{{{20, 0}, {20, 40}}, 8}, {{{0, 20}, {40, 20}}, 2}}, {41, 41});
  EXPECT_EQ(map(20, 20), 1);
  EXPECT_EQ(map(20, 5), 0.25);
  EXPECT_EQ(map(5, 5), 0);
}

}  // namespace
}  // namespace symbench
