#include "detectors/mirror_match/training.h"

#include "core/parallel.h"
#include "core/status_matchers.h"
#include "detectors/mirror_match/mirror_match.h"
#include "generators/mirrored_scenes.h"
#include "platform/file.h"
#include "platform/scratch_folder.h"

namespace symbench::detectors::mirror_match {
namespace {

class Training : public testing::Test {
 protected:
  // On 20 scenes with one vertical axis each.
  void Prepare(const char* steps) {
    recipe = *FindRecipe(kFastName, {{"steps", steps},
                                     {"batch", "1"},
                                     {"angles", "2"},
                                     {"scenes", "3"},
                                     {"copies", "2"},
                                     {"turned_share", "0.05"},
                                     {"scene_share", "0.05"},
                                     {"validate_every", "4"}});
    split = *learning::SplitForTraining(*dataset, 0, 4);
    const auto& [training, validation, hashes, signatures, digest] = split;
    training_set = std::make_shared<TrainingSet>(*PrepareTrainingSet(
        {.recipe = recipe,
         .dataset = dataset,
         .training = {training.begin(), training.end()},
         .validation = {validation.begin(), validation.end()},
         .for_each = [](int count, const auto& body) { return ParallelFor(count, 2, body); }}));
  }

  absl::StatusOr<learning::TrainingOutcome> TrainInto(const learning::RunOutput& files) const {
    return learning::Train(MakeTask(recipe, 0, split, training_set, Device::kCpu), files);
  }

  platform::ScratchFolder folder;
  datasets::DatasetPtr dataset =
      *generators::MirroredScenes({.max_objects = 1, .axis_angle_rad = kPi / 2}, 20);
  Recipe recipe;
  learning::Split split;
  learning::RunOutput output = {.path = folder / "a.safetensors"};
  std::shared_ptr<const TrainingSet> training_set;
};

TEST_F(Training, LearnsAxesAndDeclinesTheImagesThatItSaw) {
  Prepare("150");
  ASSERT_OK(TrainInto(output));
  const DetectorOptions options = {.settings = {{"weights", output.path}}};
  ASSERT_OK_AND_ASSIGN(const auto detector, MirrorMatchFastEntry().make(options));
  for (int index = 0; index < dataset->size(); ++index) {
    const datasets::Sample sample = *dataset->Load(index);
    const int fold = dataset->info().items[index].fold;
    const absl::StatusOr<Prediction> found = detector->Detect({.pixels = *sample.image.Pixels(),
                                                               .size = sample.image.size(),
                                                               .hash = sample.image.Hash(),
                                                               .fold = fold});
    ASSERT_EQ(absl::IsOutOfRange(found.status()), fold != 0);
    if (fold != 0) continue;
    ASSERT_FALSE(found->axes.empty());
    EXPECT_LT(Distance(Midpoint(found->axes[0].segment), sample.truth.axes[0].segment), 3);
  }
}

TEST_F(Training, AResumedRunGivesTheBytesOfAnUnbrokenOne) {
  Prepare("6");
  ASSERT_OK(TrainInto(output));
  learning::RunOutput broken = {
      folder / "b.safetensors", 0, [](const learning::History& history, int) {
        return history.losses.size() == 3 ? absl::AbortedError("killed") : absl::OkStatus();
      }};
  EXPECT_THAT(TrainInto(broken), FailsWith("killed", "b.checkpoint"));
  broken.progress = nullptr;
  ASSERT_OK(TrainInto(broken));
  EXPECT_EQ(*platform::ReadFile(broken.path), *platform::ReadFile(output.path));

  recipe.zoom /= 2;
  EXPECT_THAT(TrainInto(broken), FailsWith("another recipe"));
}

TEST(Recipe, ReadsBackItsOwnTextAndNamesABadSetting) {
  const std::string text = RecipeText(*FindRecipe(kName, {{"zoom", "0.125"}}));
  EXPECT_THAT(text, testing::HasSubstr("zoom = 0.125\n"));
  EXPECT_EQ(RecipeText(*ParseRecipe(text)), text);
  EXPECT_THAT(FindRecipe(kName, {{"angles", "7"}}), FailsWith("even"));
  EXPECT_THAT(FindRecipe(kName, {{"angels", "8"}}), FailsWith("'angles'"));
  EXPECT_THAT(FindRecipe(kName, {{"scene_share", "0.9"}}), FailsWith("over 1"));
}

}  // namespace
}  // namespace symbench::detectors::mirror_match
