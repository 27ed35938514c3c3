#include "metrics/heatmap/matching.h"

#include <algorithm>
#include <vector>

#include "core/random.h"
#include "gtest/gtest.h"

namespace symbench::metrics {
namespace {

using Points = std::vector<cv::Point>;

// Tries every pairing of the found pixels from `next` on with the true ones not in `taken`.
int BruteForce(const Points& found, const Points& truth, size_t next = 0, int taken = 0) {
  if (next == found.size()) return 0;
  int best = BruteForce(found, truth, next + 1, taken);
  for (size_t i = 0; i < truth.size(); ++i) {
    if ((taken >> i & 1) != 0 || cv::norm(found[next] - truth[i]) > 1.5) continue;
    best = std::max(best, 1 + BruteForce(found, truth, next + 1, taken | 1 << i));
  }
  return best;
}

TEST(MatchingTest, FindsThePairThatAGreedyChoiceLoses) {
  EXPECT_EQ(CountMatches({{1, 0}, {-1, 0}}, {{0, 0}, {2, 0}}, 1), 2);
}

TEST(MatchingTest, EqualsBruteForceOnSmallSets) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Points found, truth;
    for (int i = 0; i < 25; ++i) {
      if (random.Chance(0.3)) found.emplace_back(i % 5, i / 5);
      if (random.Chance(0.25)) truth.emplace_back(i % 5, i / 5);
    }
    ASSERT_EQ(CountMatches(found, truth, 1.5), BruteForce(found, truth)) << trial;
  }
}

}  // namespace
}  // namespace symbench::metrics
