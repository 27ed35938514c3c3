#include "benchmark/ponse/classifiers.h"

#include <cmath>

#include "benchmark/ponse/roc.h"
#include "core/random.h"
#include "gtest/gtest.h"

namespace symbench::benchmark {
namespace {

TEST(Roc, AWorkedCaseWithATie) {
  // Of the four pairs of a positive and a negative, three are in order and one is tied.
  const RocSummary summary =
      SummariseRoc({{2, true, 0}, {1, false, 0}, {1, true, 1}, {-1, false, 1}}, 2);
  EXPECT_EQ(summary.auc.value, 3.5 / 4);
  EXPECT_EQ(summary.accuracy.value, 0.75);
  EXPECT_EQ(summary.curve, (std::vector<Point>{{0, 0}, {0, 0.5}, {0.5, 1}, {1, 1}}));
  EXPECT_TRUE(std::isnan(SummariseRoc({{1, true, 0}}, 1).auc.value));
}

// OpenCV's models differ in the sign of their raw output, which only a known answer shows.
TEST(Classifiers, EachLearnsAClearRuleTheRightWayRound) {
  Random random(1);
  std::vector<detectors::recursive_wavelet::LabelledPair> pairs(400);
  for (auto& pair : pairs) {
    pair.marks_centre = random.Chance(0.3);
    for (float& feature : pair.features) feature = random.Normal(pair.marks_centre ? 6 : 4, 1);
  }
  for (const auto& table : {Table2Classifiers(), Table3Classifiers()}) {
    for (const PairClassifier& classifier : table) {
      const PairScorer score = classifier.train({pairs.begin(), pairs.begin() + 200});
      int right = 0;
      for (int i = 200; i < 400; ++i) {
        right += (score(pairs[i].features) > 0) == pairs[i].marks_centre ? 1 : 0;
      }
      EXPECT_GT(right, 175) << classifier.name;  // Always saying no would give about 140.
    }
  }
}

}  // namespace
}  // namespace symbench::benchmark
