#include "datasets/consensus.h"

#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::datasets {
namespace {

using testing::ElementsAre;

absl::StatusOr<Annotations> ReadBoxesText(const std::string& rows) {
  const platform::ScratchFolder folder;
  return ReadBoxes(
      folder.Write("boxes.csv",
                   "image,rater,centerX,centerY,width_box,height_box,axis,rotation\n" + rows),
      {"a"});
}

// One vertical box for each x, by raters 0, 1 and so on, in an image where 10 px is the radius.
std::vector<Cluster> ClustersAt(const std::vector<double>& xs) {
  std::vector<Drawing> drawings;
  drawings.reserve(xs.size());
  for (const double x : xs) {
    drawings.push_back({static_cast<int>(drawings.size()), {{{{x, 20}, {x, 80}}, 1, 30}}});
  }
  return FindConsensus(drawings, {100, 100});
}

TEST(ConsensusTest, ABoxCountsTheSameHoweverItWasTurnedOrNamed) {
  ASSERT_OK_AND_ASSIGN(const Annotations annotations,
                       ReadBoxesText("a,p,50,50,20,60,vertical_axis,1\n"
                                     "a,q,50,50,20,60,vertical_axis,180\n"
                                     "a,r,50,50,60,20,horizontal_axis,89\n"
                                     "a,r,50,50,20,60,horizontal_axis,0\n"
                                     "a,s,,,,,,\n"));
  ASSERT_EQ(annotations.images[0].size(), 4);
  EXPECT_TRUE(annotations.images[0][3].boxes.empty());
  const std::vector<Cluster> clusters = FindConsensus(annotations.images[0], {100, 100});
  ASSERT_EQ(clusters.size(), 1);
  EXPECT_THAT(clusters[0].raters, ElementsAre(0, 1, 2));
  EXPECT_NEAR(Degrees(Orientation(clusters[0].region.segment)), 90, 1e-9);  // The middle one.
  EXPECT_EQ(clusters[0].region.width_px, 20);
}

TEST(ConsensusTest, TwoBoxesAreNoCluster) {
  EXPECT_TRUE(ClustersAt({50, 50}).empty());
  EXPECT_TRUE(ClustersAt({}).empty());
}

TEST(ConsensusTest, CoreBoxesChainAndTakeInTheirEdges) {
  const std::vector<Cluster> clusters = ClustersAt({10, 18, 26, 34, 42, 60, 80, 81, 82});
  ASSERT_EQ(clusters.size(), 2);
  EXPECT_THAT(clusters[0].raters, ElementsAre(0, 1, 2, 3, 4));
  EXPECT_EQ(clusters[0].region.segment.a.x, 26);
  EXPECT_EQ(clusters[1].region.votes, 3);
}

TEST(ConsensusTest, BoxesThatCannotBeRightAreRefused) {
  EXPECT_THAT(ReadBoxesText("b,p,5,5,2,2,vertical_axis,0\n"),
              FailsWith("boxes.csv, line 2", "'b'"));
  EXPECT_THAT(ReadBoxesText("a,p,5,5,0,2,vertical_axis,0\n"), FailsWith("line 2", "side of 0"));
  EXPECT_THAT(ReadBoxesText("a,p,5,,2,2,vertical_axis,0\n"), FailsWith("line 2", "centery"));
  EXPECT_THAT(ReadBoxesText(""), FailsWith("holds no boxes"));
  std::string many;
  for (int i = 0; i <= kMaxBoxesPerImage; ++i) many += "a,p,5,5,2,2,vertical_axis,0\n";
  EXPECT_THAT(ReadBoxesText(many), FailsWith("more than 2000 boxes"));
}

}  // namespace
}  // namespace symbench::datasets
