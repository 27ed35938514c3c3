#include "datasets/ratings.h"

#include <cmath>

#include "core/random.h"
#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::datasets {
namespace {

absl::StatusOr<std::vector<Ratings>> ReadRatingsText(
    const std::string& rows, const std::string& header = "image,rater,rating\n") {
  const platform::ScratchFolder folder;
  ASSIGN_OR_RETURN(StudyRatings ratings,
                   ReadRatings(folder.Write("ratings.csv", header + rows), {"a", "b", "c"}));
  return std::move(ratings.images);
}

std::string OneToFive() { return "a,p,1\na,q,2\nb,p,3\nb,q,4\nc,p,5\n"; }

TEST(RatingsTest, ACodeForNoAnswerIsRefusedWithItsLine) {
  for (const std::string code : {"99", "9", "-9", "999"}) {
    EXPECT_THAT(ReadRatingsText(OneToFive() + "c,q," + code),
                FailsWith("line 7", "rating is " + code, "from 1 to 5", "--scale"));
  }
  EXPECT_THAT(ReadRatingsText(OneToFive() + "a,r,98\nb,r,99\nc,r,-99\n"), FailsWith("line 7"));
  EXPECT_EQ(ReadRatingsText(OneToFive() + "c,q,NA\nc,r,NaN").value(),
            ReadRatingsText(OneToFive()).value());
}

TEST(RatingsTest, AStatedScaleSetsTheEndsAndTheNoteSaysSo) {
  const platform::ScratchFolder folder;
  const std::filesystem::path path =
      folder.Write("r.csv", "image,rater,rating\n" + OneToFive() + "c,q,99\n");
  ASSERT_OK_AND_ASSIGN(const StudyRatings ratings,
                       ReadRatings(path, {"a", "b", "c"}, RatingScale{1, 9}));
  EXPECT_EQ(ratings.images[2], (Ratings{{0, 0.5}}));
  EXPECT_THAT(ratings.note, testing::AllOf(testing::HasSubstr("1 to 9, as stated"),
                                           testing::HasSubstr("no answer, 1 in all")));
  EXPECT_THAT(ReadRatings(path, {"a", "b", "c"}, RatingScale{0, 1}), FailsWith("5 of 6"));
}

TEST(RatingsTest, NoOrdinaryScaleLooksAsIfItHadCodes) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const int steps = std::array{1, 4, 6, 10, 100}[trial % 5];
    std::vector<double> values(40);
    for (double& value : values) value = random.Integer(0, steps);
    const RatingScale scale = LikelyScale(values);
    EXPECT_EQ(std::pair(scale.low, scale.high),
              std::pair(std::ranges::min(values), std::ranges::max(values)));
  }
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
  EXPECT_THAT(ReadRatingsText("a,1,inf\n"), FailsWith("line 2", "'inf'"));
  EXPECT_THAT(ReadRatingsText("a,1,\n"), FailsWith("holds no ratings"));
}

}  // namespace
}  // namespace symbench::datasets
