#include "detectors/gestalt/neighbours.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.h"
#include "gtest/gtest.h"

namespace symbench::detectors::gestalt {
namespace {

TEST(Neighbours, AgreeWithSortingEverything) {
  Random random(1);
  const auto any = [&] {
    return Gestalt{{random.Uniform(0, 300), random.Uniform(0, 100)}, std::exp(random.Normal(3, 1))};
  };
  for (int count = 0; count < 200; count += 7) {
    std::vector<Gestalt> gestalts(count);
    std::ranges::generate(gestalts, any);
    const Gestalt query = any();
    std::vector<int> expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::sort(expected, {}, [&](int i) {
      return std::hypot(cv::norm(gestalts[i].position - query.position) / query.scale_px,
                        3 * std::log(gestalts[i].scale_px / query.scale_px));
    });
    expected.resize(std::min(count, 10));
    EXPECT_EQ(Neighbours(gestalts).Nearest(query.position, query.scale_px, 3, 10), expected);
  }
}

}  // namespace
}  // namespace symbench::detectors::gestalt
