#include "detectors/networks/detector.h"

#include <filesystem>
#include <string>

#include "core/parallel.h"
#include "core/status_matchers.h"
#include "detectors/networks/tiny_training.h"
#include "nn/checkpoint_writer.h"
#include "opencv2/core.hpp"
#include "platform/scratch_folder.h"

namespace symbench::detectors::networks {
namespace {

using testing::StartsWith;

auto Make(const DetectorEntry& entry, const std::string& weights) {
  return entry.make({.settings = {{"weights", weights}}});
}

Query QueryOf(const datasets::Dataset& dataset, int index, std::optional<int> fold) {
  const io::Image image = dataset.Load(index)->image;
  return {.pixels = *image.Pixels(), .size = image.size(), .hash = image.Hash(), .fold = fold};
}

class NeuralTest : public testing::Test {
 protected:
  std::filesystem::path Train(int fold, const std::string& recipe = "unet_scratch") {
    TinyRun request = TinyRequest(folder_ / learning::WeightsFileName(recipe, fold), {}, recipe);
    request.fold = fold;
    EXPECT_OK(TrainWeights(request));
    return request.output.path;
  }

  platform::ScratchFolder folder_;
  const datasets::DatasetPtr scenes_ = TinyRequest({}).dataset;  // Scene i is in fold i mod 5.
};

TEST_F(NeuralTest, AnImageGetsWeightsThatNeverSawItOrIsDeclined) {
  Train(0);
  Train(1);
  ASSERT_OK_AND_ASSIGN(const auto detector, Make(UNetEntry(), folder_.path()));
  EXPECT_THAT(*detector->Fingerprint(QueryOf(*scenes_, 1, 1)), StartsWith("unet_scratch_fold1"));
  // The same image in another data set, where it has another fold.
  EXPECT_THAT(*detector->Fingerprint(QueryOf(*scenes_, 1, 0)), StartsWith("unet_scratch_fold1"));
  EXPECT_TRUE(absl::IsOutOfRange(detector->Fingerprint(QueryOf(*scenes_, 2, 2)).status()));
  EXPECT_TRUE(absl::IsOutOfRange(detector->Detect(QueryOf(*scenes_, 2, 2)).status()));
  EXPECT_THAT(*detector->Fingerprint(QueryOf(*scenes_, 2, std::nullopt)),
              StartsWith("unet_scratch_fold0"));
}

TEST_F(NeuralTest, WhatItFindsFollowsFromItsWeights) {
  for (const auto& [weights, centres] :
       {std::pair("equisym", false), std::pair("equisym_rotation", true)}) {
    DetectorInfo info = EquiSymEntry().info;
    Make(EquiSymEntry(), weights).value()->Describe(info);
    EXPECT_EQ(std::pair(info.finds_axes, info.finds_centres), std::pair(!centres, centres));
  }
}

TEST_F(NeuralTest, AFileThatDoesNotFitIsRefusedNamingTheTensorAndBothShapes) {
  EXPECT_THAT(Make(ResNet50Entry(), Train(0, "pmcnet")),
              FailsWith("pmcnet_fold0.safetensors holds weights of pmcnet",
                        "'aspp.aspp1.atrous_conv.weight'", "16x64x1x1", "256x2048x1x1"));
  const std::string bytes = *platform::ReadFile(Train(0));
  EXPECT_THAT(
      Make(UNetEntry(), folder_.Write("cut.safetensors", bytes.substr(0, bytes.size() - 9))),
      FailsWith("cut.safetensors", "cut off", "tensor 'up3.enlarge.weight' of shape 16x16x2x2"));
  EXPECT_THAT(Make(UNetEntry(), folder_.Write("notes.txt", "some text here")),
              FailsWith("not a safetensors"));
  EXPECT_THAT(Make(UNetEntry(), folder_ / "absent.pt"), FailsWith("absent.pt"));
}

TEST_F(NeuralTest, ACheckpointOfAnotherNetworkIsRefusedLikewise) {
  const std::string bytes =
      nn::WriteCheckpoint({{"aspp.aspp1.atrous_conv.weight", {{256, 512, 1, 1}, {0}}}});
  EXPECT_THAT(Make(PmcNetEntry(), folder_.Write("best.pt", bytes)),
              FailsWith("best.pt does not load into pmcnet", "256x512x1x1", "256x2048x1x1"));
}

TEST_F(NeuralTest, ThreadsGetTheSameMapAndPrecisionBarelyMovesIt) {
  const Query query = QueryOf(*scenes_, 0, std::nullopt);
  for (const DetectorEntry& entry : {UNetEntry(), EquiSymEntry()}) {
    SCOPED_TRACE(entry.info.name);
    ASSERT_OK_AND_ASSIGN(const auto detector, entry.make({}));
    std::vector<cv::Mat1f> maps(6);
    ASSERT_OK(ParallelFor(
        6, 3, [&](int i) { return maps[i] = detector->Detect(query)->map, absl::OkStatus(); }));
    for (const cv::Mat1f& map : maps) EXPECT_EQ(cv::norm(map, maps[0], cv::NORM_INF), 0);
    ASSERT_OK_AND_ASSIGN(const auto coarse, entry.make({.settings = {{"precision", "bfloat16"}}}));
    const double mean_change =
        cv::norm(coarse->Detect(query)->map, maps[0], cv::NORM_L1) / query.size.area();
    EXPECT_THAT(mean_change,
                testing::AllOf(testing::Gt(0), testing::Lt(0.01)));  // bfloat16 has 8 bits.
  }
}

TEST_F(NeuralTest, WeightsWithABackboneOfTheirOwnNeedNoDownload) {
  for (const DetectorEntry& entry : {DensePerceptronEntry(), ResNet50Entry(), PmcNetEntry()}) {
    ASSERT_OK_AND_ASSIGN(const auto detector, Make(entry, Train(0, entry.info.name)));
    EXPECT_EQ(detector->Detect(QueryOf(*scenes_, 0, 0))->map.size(), cv::Size(96, 64));
  }
  EXPECT_THAT(Make(Dinov2Entry(), Train(0)),
              FailsWith("does not come from `symbench train dinov2`"));
}

TEST_F(NeuralTest, ScalingStretchesTheMapAndDropsTheThreshold) {
  ASSERT_OK_AND_ASSIGN(const auto detector, UNetEntry().make({.settings = {{"scale", "min_max"}}}));
  ASSERT_OK_AND_ASSIGN(const Prediction prediction, detector->Detect(QueryOf(*scenes_, 0, 0)));
  EXPECT_NEAR(cv::norm(prediction.map, cv::NORM_INF), 1, 1e-6);
  EXPECT_FALSE(prediction.calibration);
  EXPECT_THAT(UNetEntry().make({.settings = {{"scale", "log"}}}), FailsWith("'log'", "min_max"));
}

}  // namespace
}  // namespace symbench::detectors::networks
