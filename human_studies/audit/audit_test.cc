#include <cmath>

#include "core/band.h"
#include "core/status_matchers.h"
#include "generators/mirrored_scenes.h"
#include "human_studies/audit/axis_agreement.h"
#include "human_studies/audit/rating_agreement.h"

namespace symbench::human_studies {
namespace {

Segment Vertical() { return {{200, 30}, {200, 270}}; }
Segment Level() { return {{20, 250}, {100, 250}}; }
Segment Oblique() { return {{280, 40}, {380, 140}}; }
Truth Seen() { return {.size = {400, 300}, .axes = {{Level(), 4}, {Vertical(), 30}}}; }

// The same truth in every image. The data set only lends its names and its two subsets.
Audit AuditOf(const std::vector<Prediction>& predictions) {
  Audit audit{.dataset = *generators::MirroredScenes({}, static_cast<int>(predictions.size()))};
  for (const Prediction& prediction : predictions) {
    audit.images.push_back(Unpack(Pack(*AuditImage(prediction, Seen()))));
  }
  return audit;
}

TEST(AuditTest, TheTruthAgreesWithItselfInEveryWay) {
  const std::vector<Axis> axes = {{Vertical(), 30}, {Level(), 20}};
  for (const Prediction& truth :
       {Prediction{.axes = axes}, {.map = DrawAxisMap(axes, {400, 300})}}) {
    const AxisAgreement agreement = AgreeOnAxes(AuditOf({truth, truth}));
    EXPECT_EQ(agreement.correlation.value, 1);
    EXPECT_EQ(agreement.recall.value, 1);
    EXPECT_EQ(agreement.above_moved.value, 1);
    EXPECT_EQ(agreement.best_is_seen.value, 1);
    for (const PropertyAgreement& property : agreement.properties)
      EXPECT_EQ(property.bias.value, 0);
  }
}

TEST(AuditTest, APlantedLikingForSlantedAxesShowsAsThatBias) {
  const Prediction oblique{.axes = {{Oblique(), 2}, {Vertical(), 1}}};
  const AxisAgreement agreement = AgreeOnAxes(AuditOf({oblique, oblique}));
  EXPECT_EQ(agreement.properties[0].bias.value, 0);
  EXPECT_EQ(agreement.properties[1].bias.value, -0.5);
  EXPECT_EQ(agreement.properties[2].bias.value, 0.5);
  EXPECT_EQ(agreement.best_is_seen.value, 0);
  EXPECT_EQ(agreement.recall_by_votes[0].value, 0);
  EXPECT_TRUE(std::isnan(agreement.recall_by_votes[1].value));
  EXPECT_EQ(agreement.recall_by_votes[3].value, 1);
}

TEST(AuditTest, FindingNothingIsChanceAndNoCorrelation) {
  const AxisAgreement agreement = AgreeOnAxes(AuditOf({{}, {}}));
  EXPECT_EQ(agreement.recall.value, 0);
  EXPECT_EQ(agreement.above_moved.value, 0.5);
  EXPECT_TRUE(std::isnan(agreement.correlation.value));
  EXPECT_TRUE(std::isnan(agreement.properties[0].bias.value));
}

TEST(AuditTest, SubsetsAreComparedByRecall) {
  EXPECT_EQ(AgreeOnAxes(AuditOf({{.axes = {{Vertical()}}}, {}})).subset_gap->value, 0.5);
}

TEST(AuditTest, KappaTellsTheSameMissesFromTheOppositeOnes) {
  const Audit vertical = AuditOf({{.axes = {{Vertical()}}}, {.axes = {{Vertical()}}}});
  EXPECT_EQ(SameMisses(vertical, vertical).value, 1);
  const Estimate opposite = SameMisses(vertical, AuditOf({{.axes = {{Level()}}}}));
  EXPECT_EQ(opposite.value, -1);
  EXPECT_EQ(opposite.n, 1);
}

TEST(AuditTest, ANegativeScoreIsRefused) {
  EXPECT_THAT(AuditImage({.axes = {{Vertical(), -1}}}, Seen()), FailsWith("negative"));
}

TEST(AuditTest, RatingsAreSetAgainstTheBestScore) {
  const Audit audit =
      AuditOf({{}, {.axes = {{Level(), 5}}}, {.axes = {{Level(), 2}}}, {.axes = {{Level(), 9}}}});
  const Study study{.dataset = audit.dataset,
                    .ratings = {{{0, 0.0}}, {{0, 0.2}}, {{0, 0.6}}, {{0, 1.0}}}};
  const RatingAgreement agreement = AgreeOnRatings(audit, study);
  EXPECT_NEAR(agreement.correlation.value, 0.8, 1e-12);  // One swap among four.
  EXPECT_EQ(agreement.Excess(1), 0.25);
  EXPECT_NEAR(SameDepartures(audit, audit, study).value, 1, 1e-12);
}

}  // namespace
}  // namespace symbench::human_studies
