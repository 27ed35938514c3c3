#include "detectors/mirror_match/confidence.h"

#include <vector>

#include "core/random.h"
#include "core/status_matchers.h"

namespace symbench::detectors::mirror_match {
namespace {

Ridge Vertical(double height, double agreement) {
  return {{{0, 0}, {0, 128}}, 128, height, agreement};
}

TEST(Confidence, LearnsTheShareOfRightAxes) {
  Random random(1);
  std::vector<LabelledRidge> ridges(4000);
  for (auto& [ridge, right] : ridges) {
    ridge = Vertical(random.Uniform(0.1, 0.9), random.Chance(0.5) ? 0.8 : 0.2);
    right = random.Chance(ridge.agreement > 0.5 ? 0.9 : 0.3);
  }
  ASSERT_OK_AND_ASSIGN(const Confidence fitted, Confidence::Parse(Confidence::Fit(ridges).Text()));
  // Three standard errors.
  EXPECT_NEAR(fitted(Vertical(0.2, 0.8)), 0.9, 0.04);
  EXPECT_NEAR(fitted(Vertical(0.8, 0.2)), 0.3, 0.04);
}

TEST(Confidence, IsTheRidgesHeightWithoutData) {
  EXPECT_NEAR(Confidence::Fit({})(Vertical(0.7, 0)), 0.7, 1e-9);
}

TEST(Confidence, RefusesOtherText) {
  for (const char* text : {"", "1 2", "1 2 3 4 5 6 nan"})
    EXPECT_THAT(Confidence::Parse(text), FailsWith("numbers"));
}

}  // namespace
}  // namespace symbench::detectors::mirror_match
