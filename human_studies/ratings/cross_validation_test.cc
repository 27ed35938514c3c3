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

TEST(TargetsTest, TheFloorIsTheSamplingVarianceOfTheMean) {
  const ErrorFloor floor = FloorOf({{0, {{0, 0}, {1, 1}}}});
  EXPECT_EQ(floor.value_error.value, 0.25);
  EXPECT_EQ(floor.probability_error.value, 0.125);
  EXPECT_EQ(floor.accuracy.value, 0);
  EXPECT_TRUE(std::isnan(FloorOf({{0, {{0, 1}}}}).value_error.value));
}

}  // namespace
}  // namespace symbench::human_studies
