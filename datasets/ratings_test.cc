#include "datasets/ratings.h"

#include <cmath>

#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::datasets {
namespace {

absl::StatusOr<std::vector<Ratings>> ReadRatingsText(
    const std::string& rows, const std::string& header = "image,rater,rating\n") {
  const platform::ScratchFolder folder;
  return ReadRatings(folder.Write("ratings.csv", header + rows), {"a", "b", "c"});
}

TEST(RatingsTest, NumbersAreScaledByTheFilesRange) {
  ASSERT_OK_AND_ASSIGN(const std::vector<Ratings> ratings,
                       ReadRatingsText("a,zoe,5\na,al,1\nb.png,al,2\n"));
  EXPECT_EQ(ratings[0], (Ratings{{0, 0}, {1, 1}}));
  EXPECT_EQ(MeanRating(ratings[1]), 0.25);
  EXPECT_TRUE(std::isnan(MeanRating(ratings[2])));
}

TEST(RatingsTest, WordsKeepTheirPlaceOnTheScaleHoweverTheyAreTyped) {
  ASSERT_OK_AND_ASSIGN(const std::vector<Ratings> ratings,
                       ReadRatingsText("a,1,Somewhat symmetric\nb,1,symmetric\nc,1,\n"));
  EXPECT_EQ(ratings, (std::vector<Ratings>{{{0, 1 / 3.0}}, {{0, 2 / 3.0}}, {}}));
}

TEST(RatingsTest, ASpreadsheetsFileReadsLikeACleanOne) {
  EXPECT_EQ(
      *ReadRatingsText("2,5;b;y\r\n\r\n0,5;a;x\r\n1;a;Y\r\n", "\xEF\xBB\xBFRating;Image;Rater\r\n"),
      *ReadRatingsText("a,x,0.5\na,y,1\nb,y,2.5\n"));
}

TEST(RatingsTest, EachFaultIsNamedWithItsLine) {
  EXPECT_THAT(ReadRatingsText("a,1,symmetric\na,2,very\n"),
              FailsWith("ratings.csv, line 3", "'very'", "highly_symmetric"));
  EXPECT_THAT(ReadRatingsText("d,1,3\n"), FailsWith("line 2", "'d' is not the name"));
  EXPECT_THAT(ReadRatingsText("a,1,3\nb,1,symmetric\n"),
              FailsWith("line 3", "above it are numbers"));
  EXPECT_THAT(ReadRatingsText("a,,3\n"), FailsWith("line 2", "rater is empty"));
  EXPECT_THAT(ReadRatingsText("a,1,NaN\n"), FailsWith("line 2", "'NaN'"));
  EXPECT_THAT(ReadRatingsText("a,1,\n"), FailsWith("holds no ratings"));
}

}  // namespace
}  // namespace symbench::datasets
