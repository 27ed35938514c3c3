#include "detectors/networks/training.h"

#include <filesystem>
#include <string>

#include "core/status_matchers.h"
#include "detectors/networks/tiny_training.h"
#include "platform/scratch_folder.h"

namespace symbench::detectors::networks {
namespace {

using std::filesystem::exists;

class TrainerTest : public testing::Test {
 protected:
  platform::ScratchFolder folder_;
  const std::filesystem::path path_ = folder_ / "a.safetensors";
};

TEST_F(TrainerTest, ATinyUNetLearnsToFindAxes) {
  const auto score_after = [&](const std::string& steps, const char* patch_px) {
    const Settings changes = {{"steps", steps},
                              {"patch_px", patch_px},
                              {"width", "8"},
                              {"validations", "1"},
                              {"quarter_turn", "0"}};
    return std::stod(TrainWeights(TinyRequest(folder_ / (steps + patch_px), changes))
                         ->lineage.notes.at("validation_score"));
  };
  EXPECT_LT(score_after("1", "1"), 0.15);
  EXPECT_GT(score_after("100", "1"), 0.5);
  EXPECT_GT(score_after("100", "2"), 0.4);
}

TEST_F(TrainerTest, EveryRecipeTrainsAndItsWeightsRecordIt) {
  for (const std::string& name : RecipeNames()) {
    if (name == "dinov2") continue;  // It is nothing without its backbone: frozen_backbone_test.
    SCOPED_TRACE(name);
    TinyRun request = TinyRequest(
        folder_ / name, {{"steps", "2"}, {"window_px", "0"}, {"symmetry", "reflection"}}, name);
    request.compute.precision =
        name == "equisym" ? learning::Precision::kBfloat16 : learning::Precision::kFloat32;
    ASSERT_OK(TrainWeights(request));
    ASSERT_OK_AND_ASSIGN(const learning::Weights weights,
                         learning::ReadWeights(request.output.path));
    EXPECT_EQ(learning::RecipeText(weights.record->recipe), learning::RecipeText(request.recipe));
  }
}

TEST_F(TrainerTest, AResumedRunWritesTheSameBytesAsAnUnbrokenOne) {
  ASSERT_OK(TrainWeights(TinyRequest(folder_ / "unbroken.safetensors")));
  TinyRun request = TinyRequest(path_);
  request.output.checkpoint_every_s = 0;
  request.output.progress = [](const learning::History& history, int) {
    return history.losses.size() == 4 ? absl::AbortedError("killed") : absl::OkStatus();
  };
  ASSERT_THAT(TrainWeights(request), FailsWith("killed"));
  EXPECT_FALSE(exists(path_));

  int steps = 0;
  request.output.progress = [&](const learning::History&, int) {
    return ++steps, absl::OkStatus();
  };
  ASSERT_OK(TrainWeights(request));
  EXPECT_EQ(steps, 2);
  EXPECT_TRUE(*platform::ReadFile(path_) == *platform::ReadFile(folder_ / "unbroken.safetensors"));
  EXPECT_FALSE(exists(learning::CheckpointPath(path_)));
}

TEST_F(TrainerTest, ANanLossStopsAndKeepsTheLastGoodCheckpoint) {
  TinyRun request = TinyRequest(path_, {{"rate", "1e30"}, {"validations", "1"}});
  request.output.checkpoint_every_s = 0;
  EXPECT_THAT(TrainWeights(request), FailsWith("loss is not finite", "a.checkpoint"));
  EXPECT_FALSE(exists(path_));
  EXPECT_OK(learning::ReadWeights(learning::CheckpointPath(path_)));
}

TEST_F(TrainerTest, FinishedWeightsAreNeverOverwritten) {
  ASSERT_OK(TrainWeights(TinyRequest(path_)));
  const std::string bytes = *platform::ReadFile(path_);
  EXPECT_THAT(TrainWeights(TinyRequest(path_))->history.losses, testing::IsEmpty());
  EXPECT_THAT(TrainWeights(TinyRequest(path_, {{"seed", "2"}})), FailsWith("another recipe"));
  EXPECT_TRUE(*platform::ReadFile(path_) == bytes);
}

TEST_F(TrainerTest, WeightsListWhatTheyAndTheirStartSaw) {
  ASSERT_OK_AND_ASSIGN(const learning::TrainingOutcome first, TrainWeights(TinyRequest(path_)));
  TinyRun request = TinyRequest(folder_ / "b.safetensors");
  for (int i = 0; i < request.dataset->size(); ++i) {
    const std::string hash = learning::ShortHash(request.dataset->Load(i)->image.Hash());
    EXPECT_EQ(first.lineage.seen.contains(hash), request.dataset->info().items[i].fold != 0);
  }
  request.fold = 1;
  request.start = *learning::ReadWeights(path_);
  EXPECT_THAT(TrainWeights(request)->lineage.seen, testing::SizeIs(20));
}

TEST_F(TrainerTest, ABackboneFillsItsPartOfTheNetwork) {
  ASSERT_OK(TrainWeights(TinyRequest(path_, {}, "resnet50")));
  const learning::Weights donor = *learning::ReadWeights(path_);
  TinyRun request = TinyRequest(folder_ / "b.safetensors", {{"rate", "0"}}, "resnet50");
  request.backbone.emplace();
  for (const auto& [name, tensor] : donor.file.tensors) {
    if (name.starts_with("backbone.")) request.backbone->file.tensors[name.substr(9)] = tensor;
  }
  ASSERT_OK(TrainWeights(request));
  const learning::Weights result = *learning::ReadWeights(request.output.path);
  const auto copied = [&](const char* name) {
    return result.file.tensors.at(name).bytes == donor.file.tensors.at(name).bytes;
  };
  EXPECT_TRUE(copied("backbone.layer4.0.conv2.weight"));
  EXPECT_FALSE(copied("aspp.conv1.weight"));

  request.output.path = folder_ / "c.safetensors";
  request.backbone->file.tensors.erase("conv1.weight");
  EXPECT_THAT(TrainWeights(request), FailsWith("'backbone.conv1.weight' is missing"));
}

TEST_F(TrainerTest, WhatCannotBeTrainedIsRefusedWithItsCause) {
  TinyRun request = TinyRequest(path_);
  request.dataset = datasets::Select(request.dataset, {0, 1});
  EXPECT_THAT(TrainWeights(request), FailsWith("has 1 outside the held-out fold"));
  EXPECT_THAT(TrainWeights(TinyRequest(path_, {}, "equisym_rotation")), FailsWith("no centres"));
  request = TinyRequest(path_);
  request.compute.device = Device::kCuda;
  EXPECT_THAT(TrainWeights(request), FailsWith("CUDA build of LibTorch"));
}

}  // namespace
}  // namespace symbench::detectors::networks
