#include "datasets/ratings.h"

#include <cmath>

#include "core/status_matchers.h"
#include "io/scratch_folder.h"

namespace symbench {
namespace {

absl::StatusOr<std::vector<Answers>> Read(const std::string& rows,
                                          const std::string& header = "image,rater,rating\n") {
  const ScratchFolder folder;
  return ReadRatings(folder.Write("ratings.csv", header + rows), {"a", "b", "c"});
}

TEST(RatingsTest, NumbersAreScaledByTheFilesRange) {
  ASSERT_OK_AND_ASSIGN(const std::vector<Answers> ratings, Read("a,zoe,5\na,al,1\nb.png,al,2\n"));
  EXPECT_EQ(ratings[0], (Answers{{0, 0}, {1, 1}}));
  EXPECT_EQ(MeanAnswer(ratings[1]), 0.25);
  EXPECT_TRUE(std::isnan(MeanAnswer(ratings[2])));
}

TEST(RatingsTest, WordsKeepTheirPlaceOnTheScaleHoweverTheyAreTyped) {
  ASSERT_OK_AND_ASSIGN(const std::vector<Answers> ratings,
                       Read("a,1,Somewhat symmetric\nb,1,symmetric\nc,1,\n"));
  EXPECT_EQ(ratings, (std::vector<Answers>{{{0, 1 / 3.0}}, {{0, 2 / 3.0}}, {}}));
}

TEST(RatingsTest, ASpreadsheetsFileReadsLikeACleanOne) {
  EXPECT_EQ(*Read("2,5;b;y\r\n\r\n0,5;a;x\r\n1;a;Y\r\n", "\xEF\xBB\xBFRating;Image;Rater\r\n"),
            *Read("a,x,0.5\na,y,1\nb,y,2.5\n"));
}

TEST(RatingsTest, EachFaultIsNamedWithItsLine) {
  EXPECT_THAT(Read("a,1,symmetric\na,2,very\n"),
              FailsWith("ratings.csv, line 3", "'very'", "highly_symmetric"));
  EXPECT_THAT(Read("d,1,3\n"), FailsWith("line 2", "'d' is not the name"));
  EXPECT_THAT(Read("a,1,3\nb,1,symmetric\n"), FailsWith("line 3", "above it are numbers"));
  EXPECT_THAT(Read("a,,3\n"), FailsWith("line 2", "rater is empty"));
  EXPECT_THAT(Read("a,1,NaN\n"), FailsWith("line 2", "'NaN'"));
  EXPECT_THAT(Read("a,1,\n"), FailsWith("holds no ratings"));
}

}  // namespace
}  // namespace symbench
