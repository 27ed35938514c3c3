#include "datasets/folder.h"

#include "core/status_matchers.h"
#include "datasets/folder_writer.h"
#include "platform/scratch_folder.h"

namespace symbench::datasets {
namespace {

class OwnFolderTest : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* name : {"images/=1+1.png", "images/b.PNG"}) {
      folder.Write(name, io::EncodeImage(cv::Mat1b::zeros(30, 40), ".png"));
    }
  }

  absl::StatusOr<Truth> FirstTruth(const std::string& rows) const {
    folder.Write("axes.csv", "image,x1,y1,x2,y2,votes\n" + rows);
    ASSIGN_OR_RETURN(const DatasetPtr dataset, OpenOwnFolder(folder.path()));
    ASSIGN_OR_RETURN(const Sample sample, dataset->Load(0));
    return sample.truth;
  }

  platform::ScratchFolder folder;
};

TEST_F(OwnFolderTest, WhatIsWrittenReadsBackTheSame) {
  folder.Write("centres.csv", "image,x,y,order\n=1+1,4,5,6\n");
  ASSERT_OK_AND_ASSIGN(const Truth truth, FirstTruth("=1+1.png,0.1,2,3,30.5,7\n"));
  ASSERT_EQ(truth.axes.size(), 1);
  EXPECT_EQ(truth.axes[0].segment, (Segment{{0.1, 2}, {3, 30.5}}));
  EXPECT_EQ(truth.axes[0].votes, 7);
  EXPECT_EQ(truth.centres, (std::vector<Centre>{{{4, 5}, 0, 6}}));

  const platform::ScratchFolder copy;
  ASSERT_OK(WriteOwnFolder(**OpenOwnFolder(folder.path()), {copy.path(), 2}));
  ASSERT_OK_AND_ASSIGN(const DatasetPtr again, OpenOwnFolder(copy.path()));
  EXPECT_EQ(TruthBytes(again->Load(0)->truth), TruthBytes(truth));
  EXPECT_TRUE(again->Load(1)->truth.axes.empty());
}

TEST_F(OwnFolderTest, LabelsThatCannotBeRightAreRefused) {
  EXPECT_THAT(FirstTruth("c,0,0,9,9,3\n"), FailsWith("axes.csv, line 2", "'c'"));
  EXPECT_THAT(FirstTruth("\xE9,0,0,9,9,3\n"), FailsWith("UTF-8"));
  EXPECT_THAT(FirstTruth("b,0,0,9,9,0\n"), FailsWith("votes is '0'"));
  EXPECT_THAT(FirstTruth("=1+1,100,0,100,9,3\n"), FailsWith("wholly outside", "40x30"));
}

TEST_F(OwnFolderTest, WithoutAxesTheConsensusOfTheBoxesStandsIn) {
  const std::string box = ",20,15,10,20,vertical_axis,0\n";
  folder.Write("boxes.csv", "image,rater,centerX,centerY,width_box,height_box,axis,rotation\nb,1" +
                                box + "b,2" + box + "b,3" + box);
  ASSERT_OK_AND_ASSIGN(const DatasetPtr dataset, OpenOwnFolder(folder.path()));
  EXPECT_EQ(TruthBytes(dataset->Load(1)->truth),
            TruthBytes({.size = {40, 30}, .axes = {{{{20, 5}, {20, 25}}, 3}}}));
}

TEST_F(OwnFolderTest, WritingNeverReplacesTheLabelsOfOtherImages) {
  ASSERT_OK(FirstTruth(""));
  const DatasetPtr first = Select(*OpenOwnFolder(folder.path()), {0});
  EXPECT_THAT(WriteOwnFolder(*first, {folder.path()}), FailsWith("other images", "'b'"));
}

}  // namespace
}  // namespace symbench::datasets
