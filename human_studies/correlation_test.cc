#include "human_studies/correlation.h"

#include <cmath>

#include "core/random.h"
#include "gtest/gtest.h"
#include "human_studies/ceiling.h"

namespace symbench::human_studies {
namespace {

using enum Correlation;

TEST(CorrelationTest, AgreesWithACaseWorkedByHand) {
  // The ranks are 1, 2.5, 2.5, 4 and 1, 3, 2, 4.
  const std::vector<Observation> data = {{0, 1, 1}, {0, 2, 3}, {1, 2, 2}, {1, 7, 4}};
  EXPECT_NEAR(Correlate(data, kSpearman), 4.5 / std::sqrt(4.5 * 5), 1e-12);
  EXPECT_NEAR(Correlate(data, kPearson), 9 / std::sqrt(22.0 * 5), 1e-12);
}

TEST(CorrelationTest, AResampleCountsAnImageAsOftenAsItIsChosen) {
  Random random(1);
  std::vector<Observation> data;
  std::vector<Observation> copies;
  const std::vector<int> chosen = {3, 0, 3, 3, 1};
  for (int i = 0; i < 30; ++i) {
    data.push_back({i % 5, 1.0 * random.Integer(0, 4), random.Uniform()});
    for (const int image : chosen) {
      if (image == i % 5) copies.push_back(data.back());
    }
  }
  for (const Correlation kind : {kPearson, kSpearman}) {
    EXPECT_NEAR(CorrelationOf(data, kind)(chosen), Correlate(copies, kind), 1e-12);
  }
}

TEST(CorrelationTest, AConstantHasNone) {
  EXPECT_TRUE(std::isnan(Correlate({{0, 0.1, 1}, {0, 0.1, 2}, {0, 0.1, 4}}, kPearson)));
  EXPECT_TRUE(std::isnan(Correlate({}, kSpearman)));
}

// Each answer is the image's truth, of deviation 1, plus noise.
std::vector<ImageRatings> Rate(int images, int raters, double noise) {
  Random random(2);
  std::vector<ImageRatings> things(images);
  for (int i = 0; i < images; ++i) {
    things[i].image = i;
    const double truth = random.Normal();
    for (int r = 0; r < raters; ++r)
      things[i].given_ratings.push_back({r, random.Normal(truth, noise)});
  }
  return things;
}

TEST(CeilingTest, IsTheCorrelationThatTheTruthHasWithTheMean) {
  // The mean of 8 has noise of variance 1/2. The tolerance is about two standard errors.
  const Ceiling ceiling = NoiseCeiling(Rate(400, 8, 2), 400, kPearson);
  EXPECT_NEAR(ceiling.split_half.value, 0.5, 0.06);
  EXPECT_NEAR(ceiling.limit.value, std::sqrt(1 / 1.5), 0.035);
}

TEST(CeilingTest, IsUndefinedForOneRaterOrConstantRatings) {
  EXPECT_TRUE(std::isnan(NoiseCeiling(Rate(9, 1, 1), 9, kPearson).limit.value));
  const datasets::Ratings same = {{0, 0.3}, {1, 0.3}};
  EXPECT_TRUE(std::isnan(NoiseCeiling({{0, same}, {1, same}}, 2, kSpearman).split_half.value));
}

}  // namespace
}  // namespace symbench::human_studies
