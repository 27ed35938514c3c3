#include "metrics/heatmap/thinning.h"

#include <algorithm>
#include <vector>

#include "core/random.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "opencv2/imgproc.hpp"

namespace symbench::metrics {
namespace {

// Guo and Hall's rules as they are stated, looking at every pixel in every pass.
std::vector<cv::Point> ThinPlainly(cv::Mat1b mask) {
  const cv::Point around[] = {{1, 0},  {1, -1}, {0, -1}, {-1, -1}, {-1, 0},
                              {-1, 1}, {0, 1},  {1, 1},  {1, 0}};
  std::vector<cv::Point> points;
  for (bool first = true, changed = true; changed; first = !first) {
    const cv::Mat1b before = mask.clone();
    cv::findNonZero(before, points);
    changed = false;
    for (const cv::Point point : points) {
      const auto x = [&](int i) {
        const cv::Point there = point + around[i - 1];
        return cv::Rect({}, mask.size()).contains(there) && before(there) != 0;
      };
      int c = 0, n1 = 0, n2 = 0;
      for (int k = 1; k <= 4; ++k) {
        c += !x(2 * k - 1) && (x(2 * k) || x(2 * k + 1));
        n1 += x(2 * k - 1) || x(2 * k);
        n2 += x(2 * k) || x(2 * k + 1);
      }
      const bool kept = first ? (x(2) || x(3) || !x(8)) && x(1) : (x(6) || x(7) || !x(4)) && x(5);
      if (c != 1 || std::min(n1, n2) < 2 || std::min(n1, n2) > 3 || kept) continue;
      mask(point) = 0;
      changed = true;
    }
  }
  return points;
}

TEST(ThinningTest, ABarBecomesItsMidline) {
  cv::Mat1b mask(30, 20, uint8_t{0});
  mask(cv::Rect(8, 5, 5, 20)) = 255;
  EXPECT_THAT(Thin(mask), testing::AllOf(testing::SizeIs(16),
                                         testing::Each(testing::Field(&cv::Point::x, 10))));
}

TEST(ThinningTest, NothingAndOnePixelStayAsTheyAre) {
  EXPECT_THAT(Thin(cv::Mat1b(3, 3, uint8_t{0})), testing::IsEmpty());
  EXPECT_THAT(Thin(cv::Mat1b(1, 1, 255)), testing::ElementsAre(cv::Point(0, 0)));
}

TEST(ThinningTest, EqualsThePlainMethodOnRandomBlobs) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    cv::Mat1b noise(random.Integer(1, 40), random.Integer(1, 40));
    for (uint8_t& value : noise) value = random.Integer(0, 255);
    cv::blur(noise, noise, cv::Size(1, 1) * random.Integer(1, 9));
    const cv::Mat1b mask = noise > random.Integer(100, 135);
    ASSERT_EQ(Thin(mask), ThinPlainly(mask.clone())) << trial;
  }
}

}  // namespace
}  // namespace symbench::metrics
