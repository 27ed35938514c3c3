#include "human_studies/participants.h"

#include <algorithm>
#include <cmath>

#include "gtest/gtest.h"

namespace symbench {
namespace {

const cv::Size kSize(512, 384);
const std::vector<TrueAxis> kRegions = {{{{256, 40}, {256, 340}}, 45, 300},
                                        {{{20, 300}, {180, 300}}, 30, 80},
                                        {{{380, 60}, {460, 140}}, 15, 70}};

TEST(ParticipantsTest, ClusteringRecoversWhatSimulatedParticipantsSaw) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const std::vector<Cluster> clusters =
        FindConsensus(SimulateParticipants(kRegions, kSize, {}, random), kSize);
    ASSERT_EQ(clusters.size(), kRegions.size()) << seed;
    for (const TrueAxis& seen : kRegions) {
      const auto gap = [&](const Cluster& cluster) {
        return cv::norm(Midpoint(cluster.region.segment) - Midpoint(seen.segment));
      };
      const Cluster found = std::ranges::min(clusters, {}, gap);
      EXPECT_LT(gap(found), 15);  // Two and a half of the largest box's deviations.
      EXPECT_LT(Degrees(AngleBetween(found.region.segment, seen.segment)), 2);
      EXPECT_NEAR(found.region.votes, seen.votes, 11);  // Three binomial deviations.
    }
  }
}

TEST(ParticipantsTest, TheOrderOfPeopleAndBoxesNeverMatters) {
  Random random(1);
  std::vector<Drawing> drawings = SimulateParticipants(kRegions, kSize, {}, random);
  const std::string before = TruthBytes(TruthOf(FindConsensus(drawings, kSize), kSize));
  random.Shuffle(drawings);
  for (Drawing& drawing : drawings) random.Shuffle(drawing.boxes);
  EXPECT_EQ(TruthBytes(TruthOf(FindConsensus(drawings, kSize), kSize)), before);
}

TEST(ParticipantsTest, APersonsOwnBoxNeverCountsTowardTheirTruth) {
  std::vector<Drawing> drawings = {{0, {kRegions[0]}}, {1, {kRegions[0]}}, {2, {kRegions[0]}}};
  EXPECT_TRUE(std::isnan(ScoreAgainstOthers(drawings, 0, kSize)));
  drawings.push_back({3, {kRegions[0]}});
  drawings.push_back({4, {}});
  EXPECT_EQ(ScoreAgainstOthers(drawings, 0, kSize), 1);
  EXPECT_EQ(ScoreAgainstOthers(drawings, 4, kSize), 0);
}

}  // namespace
}  // namespace symbench
