#include "runner/predictions_folder.h"

#include "core/status_matchers.h"
#include "platform/scratch_folder.h"

namespace symbench::runner {
namespace {

class PredictionsFolderTest : public testing::Test {
 protected:
  absl::StatusOr<Prediction> Read(const std::string& name) const {
    const datasets::DatasetInfo dataset{.items = {{"a"}, {"b"}, {"c"}}, .absent = {"elsewhere"}};
    ASSIGN_OR_RETURN(const Method method, OpenPredictionsFolder(folder.path(), dataset));
    return method.detector->Detect({.size = {1, 1}, .name = name});
  }

  void Axes(const std::string& rows) const {
    folder.Write("axes.csv", "image,rank,x1,y1,x2,y2,score\n" + rows);
  }

  platform::ScratchFolder folder;
};

TEST_F(PredictionsFolderTest, ListsTheMissingAndTheStray) {
  for (const char* file : {"a.txt", "b.txt", "d.txt"}) folder.Write(file, "1");
  EXPECT_THAT(Read("a"), FailsWith("missing (no map): 'c'", "stray (no such image): 'd.txt'"));
}

TEST_F(PredictionsFolderTest, AStrayWithAMapAndRowsIsListedOnce) {
  for (const char* file : {"a.txt", "b.txt", "c.txt", "d.txt"}) folder.Write(file, "1");
  Axes("d,1,0,0,1,1,1\n");
  EXPECT_THAT(Read("a").status().message(), testing::EndsWith("(no such image): 'd.txt'"));
}

TEST_F(PredictionsFolderTest, PassesOverOtherFilesAndTheAbsentPartOfASet) {
  for (const char* file :
       {"a.txt", "b.txt", "c.jpg.txt", "elsewhere.txt", "README.md", "._a.txt", "overlays/a.png"}) {
    folder.Write(file, "0.5");
  }
  ASSERT_OK_AND_ASSIGN(const Prediction prediction, Read("c"));
  EXPECT_EQ(prediction.map(0, 0), 0.5);
  folder.Write("a.npy", "");
  EXPECT_THAT(Read("c"), FailsWith("two maps", "a.npy", "a.txt"));
}

TEST_F(PredictionsFolderTest, NoDetectionsIsNotTheSameAsNoPredictions) {
  EXPECT_THAT(Read("a"), FailsWith("holds no predictions"));
  Axes("");
  ASSERT_OK_AND_ASSIGN(const Prediction prediction, Read("a"));
  EXPECT_TRUE(prediction.axes.empty());
  Axes("z,1,0,0,1,1,1\n");
  EXPECT_THAT(Read("a"), FailsWith("stray", "'z'"));
}

TEST_F(PredictionsFolderTest, EqualScoresInAnyOrderAreTheSamePrediction) {
  Axes("a,1,0,0,1,1,5\na,2,3,3,4,4,5\na,3,9,9,8,8,1\n");
  ASSERT_OK_AND_ASSIGN(const Prediction first, Read("a"));
  Axes("a,3,9,9,8,8,1\na,1,3,3,4,4,5\na,2,0,0,1,1,5\n");
  ASSERT_EQ(first.axes.size(), 3);
  EXPECT_EQ(Read("a")->axes, first.axes);
}

TEST_F(PredictionsFolderTest, RanksThatContradictTheScoresAreRefused) {
  Axes("a,1,0,0,1,1,0.1\na,2,3,3,4,4,0.9\n");
  EXPECT_THAT(Read("a"), FailsWith("axes.csv, line 3", "rank 2"));
}

}  // namespace
}  // namespace symbench::runner
