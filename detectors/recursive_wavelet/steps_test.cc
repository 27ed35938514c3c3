// The paper's steps one by one, on cases worked by hand.

#include "core/random.h"
#include "core/status_matchers.h"
#include "detectors/recursive_wavelet/duplicates.h"
#include "detectors/recursive_wavelet/forest.h"
#include "detectors/recursive_wavelet/recursion.h"

namespace symbench::detectors::recursive_wavelet {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Recursion, CutsAlongVerticalAndLevelAxesOnlyAndCropsToTheirExtent) {
  const cv::Rect piece(10, 20, 100, 80);
  EXPECT_THAT(Cut(piece, {{40.7, 70.2}, {45, 10.9}}),
              ElementsAre(cv::Rect(10, 30, 40, 60), cv::Rect(50, 30, 60, 60)));
  EXPECT_THAT(Cut(piece, {{5, 30}, {95, 39}}),
              ElementsAre(cv::Rect(15, 20, 90, 30), cv::Rect(15, 50, 90, 50)));
  EXPECT_THAT(Cut(piece, {{40, 10}, {48, 70}}), IsEmpty());
}

TEST(Recursion, GoesDepthFirstIfFaithfulAndStopsAtAFifthOrAtItsLimit) {
  const auto halve = [](const cv::Mat& piece) {
    return Group{{{{piece.cols / 2.0, 0}, {piece.cols / 2.0, 99}}, 0.5}};
  };
  const auto places = [&](Mode mode, int max_pieces) {
    std::vector<std::pair<double, int>> found;
    for (const Group& group :
         FindGroups(cv::Mat1b(100, 160), halve, mode, max_pieces).value_or(std::vector<Group>())) {
      found.emplace_back(group[0].segment.a.x, group[0].depth);
    }
    return found;
  };
  using Places = std::vector<std::pair<double, int>>;
  EXPECT_EQ(places(Mode::kFaithful, 99),
            (Places{{80, 0}, {40, 1}, {20, 2}, {60, 2}, {120, 1}, {100, 2}, {140, 2}}));
  EXPECT_EQ(places(Mode::kRepaired, 4), (Places{{80, 0}, {40, 1}, {120, 1}, {20, 2}}));
}

TEST(Recursion, SearchesARectangleOnceHoweverItIsReached) {
  int searches = 0;
  const auto thrice = [&](const cv::Mat& piece) {
    ++searches;
    return piece.cols == 160 ? Group(3, {{{80, 0}, {80, 99}}, 0.5}) : Group{};
  };
  ASSERT_OK(FindGroups(cv::Mat1b(100, 160), thrice, Mode::kFaithful, 99));
  EXPECT_EQ(searches, 3);
}

TEST(Filter, DropsAWeakGroupAloneAndNeverTheFirstAxis) {
  const auto group = [](double best, double next) {
    return Group{{.score = best}, {.score = next}};
  };
  std::vector<double> scores;
  for (const Axis& axis :
       Filter({group(0.1, 0.08), group(0.19, 0.18), group(0.5, 0.34)}, kStrictFilter)) {
    scores.push_back(axis.score);
  }
  EXPECT_THAT(scores, ElementsAre(0.1, 0.08, 0.5));
}

TEST(Pairs, TheTwelveFeaturesOfAWorkedPair) {
  // They cross at (30, 40), with arms of 50 and 50, and of 10 and 30.
  const Axis first{{{0, 0}, {60, 80}}, 0.5};
  const Axis second{{{20, 40}, {60, 40}}, 0.25};
  const PairFeatures expected = {0.25, 4. / 3, 0,      4. / 3, -0.75,  0.75,
                                 60,   1,      0.0030, 0.0030, 0.0050, 0.0010};
  EXPECT_THAT(FeaturesOf(first, second, {100, 100}),
              testing::Pointwise(testing::FloatEq(), expected));
  EXPECT_EQ(CircleOf(first, second), (Centre{{30, 40}, 10, 0, 0.375}));
  EXPECT_THAT(FeaturesOf(second, {{{0, 0}, {9, 0}}, 0.25}, {100, 100}),
              ElementsAre(0, 0, 0, 0, -1, -1, 31, 0, 0, 0, 0, 0));
}

TEST(Pairs, OnlyTheFaithfulRuleTakesFiftyDegreesForARightAngle) {
  const Axis vertical{{{50, 10}, {50, 90}}};
  const Point half = 40 * Direction(Radians(40));
  const Axis oblique{{Point(50, 50) - half, Point(50, 50) + half}};
  EXPECT_TRUE(PassesRule(vertical, oblique, {100, 100}, Mode::kFaithful));
  EXPECT_FALSE(PassesRule(vertical, oblique, {100, 100}, Mode::kRepaired));
  EXPECT_TRUE(PassesRule(vertical, {{{10, 50}, {90, 50}}, 0.75}, {100, 100}, Mode::kRepaired));
  EXPECT_FALSE(PassesRule(vertical, {{{10, 50}, {90, 50}}, 0.74}, {100, 100}, Mode::kRepaired));
  EXPECT_FALSE(PassesRule(vertical, {{{31, 50}, {90, 50}}}, {100, 100}, Mode::kRepaired));
}

TEST(Duplicates, OnlyTheFaithfulModeMergesASquaresDiagonals) {
  const std::vector<Axis> diagonals = {{{{0, 0}, {127, 127}}, 0.5}, {{{0, 127}, {127, 0}}, 0.9}};
  EXPECT_THAT(WithoutDuplicates(diagonals, {128, 128}, Mode::kFaithful), ElementsAre(diagonals[0]));
  EXPECT_EQ(WithoutDuplicates(diagonals, {128, 128}, Mode::kRepaired), diagonals);
}

TEST(Duplicates, TheSmallerCircleGoesWhateverItsScore) {
  const std::vector<Centre> circles = {{{30, 30}, 10, 0, 9}, {{50, 30}, 20, 0, 1}, {{50, 80}, 5}};
  EXPECT_THAT(WithoutDuplicates(circles, {90, 90}), ElementsAre(circles[1], circles[2]));
}

// A tenth are centres: those whose third feature is over 0.9.
std::vector<LabelledPair> RandomPairs(uint64_t seed) {
  Random random(seed);
  std::vector<LabelledPair> pairs(500);
  for (LabelledPair& pair : pairs) {
    for (float& feature : pair.features) feature = random.Uniform();
    pair.marks_centre = pair.features[2] > 0.9;
  }
  return pairs;
}

TEST(Forest, LearnsARuleRepeatablyAndSurvivesItsFile) {
  ASSERT_OK_AND_ASSIGN(Forest grown, Forest::Grow(RandomPairs(1), {.trees = 20}));
  EXPECT_EQ(grown.Serialise(), Forest::Grow(RandomPairs(1), {.trees = 20})->Serialise());
  grown.metadata["recipe"] = "test";
  ASSERT_OK_AND_ASSIGN(const Forest forest, Forest::Parse(grown.Serialise()));
  EXPECT_EQ(forest.metadata, grown.metadata);
  int right = 0;
  for (const LabelledPair& pair : RandomPairs(2)) {
    EXPECT_EQ(forest.Probability(pair.features), grown.Probability(pair.features));
    right += (forest.Probability(pair.features) > 0.5) == pair.marks_centre ? 1 : 0;
  }
  EXPECT_GT(right, 485);  // Always saying no would give about 450.
}

TEST(Forest, WeighsClassesInverselyToTheirFrequency) {
  std::vector<LabelledPair> pairs = RandomPairs(1);
  for (LabelledPair& pair : pairs) pair.features = {};
  // Each tree sees a bootstrap sample, whose share varies by about 0.04.
  EXPECT_NEAR(Forest::Grow(pairs)->Probability({}), 0.5, 0.02);
  EXPECT_NEAR(Forest::Grow(pairs, {.balanced = false})->Probability({}), 0.1, 0.03);
}

TEST(Forest, ADamagedFileIsRefusedOrStillGivesAnAnswer) {
  const std::string whole = Forest::Grow(RandomPairs(1), {.trees = 2})->Serialise();
  EXPECT_FALSE(Forest::Parse(whole.substr(0, whole.size() - 1)).ok());
  int refused = 0;
  for (size_t i = 0; i < whole.size(); ++i) {
    std::string damaged = whole;
    damaged[i] = static_cast<char>(damaged[i] ^ 0x41);
    const absl::StatusOr<Forest> forest = Forest::Parse(damaged);
    refused += forest.ok() ? 0 : 1;
    if (forest.ok()) {
      EXPECT_TRUE(std::isfinite(forest->Probability({})));
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_THAT(Forest::Grow({{}, {}}), FailsWith("both kinds"));
}

}  // namespace
}  // namespace symbench::detectors::recursive_wavelet
