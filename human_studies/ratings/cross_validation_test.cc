#include "human_studies/ratings/cross_validation.h"

#include <cmath>
#include <numeric>

#include "core/random.h"
#include "core/status_matchers.h"

namespace symbench::human_studies {
namespace {

constexpr int kImages = 60;

struct Problem {
  cv::Mat1f features{};
  std::vector<RatingTarget> targets{};
};

// Each image has four copies of one target, whose feature is its value or else mere noise.
Problem Make(double signal) {
  Random random(1);
  Problem problem;
  for (int image = 0; image < kImages; ++image) {
    const double value = random.Uniform();
    const double feature = signal * value + (1 - signal) * random.Uniform();
    for (int copy = 0; copy < 4; ++copy) {
      problem.features.push_back(cv::Mat1f(cv::Matx12f(feature, 7)));
      problem.targets.push_back(TargetOfRatings(image, {{0, value}}));
    }
  }
  return problem;
}

double Whole(const Statistic& statistic) {
  std::vector<int> all(kImages);
  std::iota(all.begin(), all.end(), 0);
  return statistic(all);
}

RatingScores Scores(const Problem& problem, int jobs = 1) {
  return ScorePredictions(CrossValidate(problem.features, problem.targets, 30, jobs).value(),
                          problem.targets);
}

TEST(CrossValidationTest, LearnsAFeatureThatGivesTheAnswer) {
  const RatingScores scores = Scores(Make(1));
  EXPECT_GT(Whole(scores.ridge_correlation), 0.999);
  EXPECT_GT(Whole(scores.forest_correlation), 0.9);
  EXPECT_GT(Whole(scores.accuracy), 0.6);
  EXPECT_EQ(Whole(Scores(Make(1), 3).value_error), Whole(scores.value_error));
}

TEST(CrossValidationTest, CopiesWithinAnImageNeverGiveTheAnswerAway) {
  EXPECT_LT(Whole(Scores(Make(0)).forest_correlation), 0.3);  // Over two standard errors.
}

TEST(CrossValidationTest, TheIntervalOfANoiseFeatureCoversZero) {
  constexpr int kTrials = 100;
  for (const auto& [images, regions] : {std::pair(10, 6), std::pair(40, 1), std::pair(60, 6)}) {
    std::array<int, 2> covered{};
    for (int trial = 0; trial < kTrials; ++trial) {
      Random random(1, "noise", trial);
      Problem problem;
      for (int image = 0; image < images; ++image) {
        const double level = random.Uniform(0, 0.5);
        for (int region = 0; region < regions; ++region) {
          problem.features.push_back(static_cast<float>(random.Uniform()));
          problem.targets.push_back(TargetOfRatings(image, {{0, level + random.Uniform(0, 0.5)}}));
        }
      }
      const RatingScores scores = ScorePredictions(
          CrossValidate(problem.features, problem.targets, 5, 1).value(), problem.targets);
      for (int i = 0;
           const Statistic& correlation : {scores.forest_correlation, scores.ridge_correlation}) {
        const Estimate r = CrossValidatedEstimate(images, correlation);
        covered[i++] += r.low <= 0 && r.high >= 0 ? 1 : 0;
      }
    }
    std::cout << images << " images: " << covered[0] << " and " << covered[1] << " of " << kTrials
              << "\n";
    EXPECT_THAT(covered, testing::Each(testing::Ge(0.9 * kTrials)));
  }
}

TEST(CrossValidationTest, WithNoFeatureItGuessesTheOtherFoldsMeanAndMajority) {
  std::vector<RatingTarget> targets;
  for (const double value : {0.0, 1.0, 1.0, 1.0, 0.0})
    targets.push_back(TargetOfRatings(targets.size(), {{0, value}}));
  ASSERT_OK_AND_ASSIGN(const std::vector<RatingPrediction> predictions,
                       CrossValidate({}, targets, 1, 1));
  EXPECT_EQ(predictions[0].forest, 0.75);
  EXPECT_EQ(predictions[0].label, 3);
  EXPECT_EQ(predictions[0].shares, (ClassShares{0.25, 0, 0, 0.75}));
  targets.pop_back();
  EXPECT_THAT(CrossValidate({}, targets, 1, 1), FailsWith("five images", "there are 4"));
}

TEST(CrossValidationTest, ConstantRatingsHaveNoCorrelation) {
  Problem problem = Make(0);
  for (RatingTarget& target : problem.targets) target = TargetOfRatings(target.image, {{0, 0}});
  EXPECT_TRUE(std::isnan(Whole(Scores(problem).forest_correlation)));
}

TEST(TargetsTest, DisagreementThatOnlyTheScaleLimitsIsTheSameAtEveryLevel) {
  // One rater in four, or in two, says 1 and the others 0; and four raters who differ less.
  EXPECT_DOUBLE_EQ(RelativeDisagreement({{0, 1}, {1, 0}, {2, 0}, {3, 0}}), 1);
  EXPECT_DOUBLE_EQ(RelativeDisagreement({{0, 1}, {1, 1}, {2, 0}, {3, 0}}), 1);
  EXPECT_DOUBLE_EQ(RelativeDisagreement({{0, 0.25}, {1, 0.25}, {2, 0.75}, {3, 0.75}}), 0.25);
}

TEST(TargetsTest, TheFloorIsTheSamplingVarianceOfTheMean) {
  const ErrorFloor floor = FloorOf({{0, {{0, 0}, {1, 1}}}});
  EXPECT_EQ(floor.value_error.value, 0.25);
  EXPECT_EQ(floor.probability_error.value, 0.125);
  // Two draws from these two answers give the lower class, which wins a tie, in three cases of
  // four.
  EXPECT_NEAR(floor.accuracy.value, 0.75, 0.07);
  EXPECT_TRUE(std::isnan(FloorOf({{0, {{0, 1}}}}).value_error.value));
}

}  // namespace
}  // namespace symbench::human_studies
