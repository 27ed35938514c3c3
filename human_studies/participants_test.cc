#include "human_studies/participants.h"

#include <algorithm>
#include <cmath>

#include "gtest/gtest.h"

namespace symbench::human_studies {
namespace {

cv::Size Size() { return {512, 384}; }

std::vector<TrueAxis> Regions() {
  return {{{{256, 40}, {256, 340}}, 45, 300},
          {{{20, 300}, {180, 300}}, 30, 80},
          {{{380, 60}, {460, 140}}, 15, 70}};
}

TEST(ParticipantsTest, ClusteringRecoversWhatSimulatedParticipantsSaw) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const std::vector<datasets::Cluster> clusters =
        datasets::FindConsensus(SimulateParticipants(Regions(), Size(), {}, random), Size());
    ASSERT_EQ(clusters.size(), Regions().size()) << seed;
    for (const TrueAxis& seen : Regions()) {
      const auto gap = [&](const datasets::Cluster& cluster) {
        return cv::norm(Midpoint(cluster.region.segment) - Midpoint(seen.segment));
      };
      const datasets::Cluster found = std::ranges::min(clusters, {}, gap);
      EXPECT_LT(gap(found), 15);  // Two and a half of the largest box's deviations.
      EXPECT_LT(Degrees(AngleBetween(found.region.segment, seen.segment)), 2);
      EXPECT_NEAR(found.region.votes, seen.votes, 11);  // Three binomial deviations.
    }
  }
}

TEST(ParticipantsTest, TheOrderOfPeopleAndBoxesNeverMatters) {
  Random random(1);
  std::vector<datasets::Drawing> drawings = SimulateParticipants(Regions(), Size(), {}, random);
  const std::string before =
      TruthBytes(datasets::TruthOf(datasets::FindConsensus(drawings, Size()), Size()));
  random.Shuffle(drawings);
  for (datasets::Drawing& drawing : drawings) random.Shuffle(drawing.boxes);
  EXPECT_EQ(TruthBytes(datasets::TruthOf(datasets::FindConsensus(drawings, Size()), Size())),
            before);
}

TEST(ParticipantsTest, APersonsOwnBoxNeverCountsTowardTheirTruth) {
  std::vector<datasets::Drawing> drawings = {
      {0, {Regions()[0]}}, {1, {Regions()[0]}}, {2, {Regions()[0]}}};
  EXPECT_TRUE(std::isnan(ScoreAgainstOthers(drawings, 0, Size())));
  drawings.push_back({3, {Regions()[0]}});
  drawings.push_back({4, {}});
  EXPECT_EQ(ScoreAgainstOthers(drawings, 0, Size()), 1);
  EXPECT_EQ(ScoreAgainstOthers(drawings, 4, Size()), 0);
}

}  // namespace
}  // namespace symbench::human_studies
