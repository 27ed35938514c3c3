#include "detectors/mirror_match/trainer.h"

#include "core/parallel.h"
#include "core/status_matchers.h"
#include "detectors/mirror_match/mirror_match.h"
#include "generators/mirrored_scenes.h"
#include "io/file.h"
#include "io/scratch_folder.h"

namespace symbench::mirror_match {
namespace {

class Training : public testing::Test {
 protected:
  // On 20 scenes with one upright axis each.
  void Prepare(const char* steps) {
    request.design = *FindDesign(kFastName, {{"steps", steps},
                                             {"batch", "1"},
                                             {"angles", "2"},
                                             {"scenes", "3"},
                                             {"copies", "2"},
                                             {"turned_share", "0.05"},
                                             {"scene_share", "0.05"},
                                             {"validate_every", "4"}});
    request.split = *SplitForTraining(*dataset, 0, 4);
    const auto& [training, validation, hashes, digest] = request.split;
    syllabus = *PrepareSyllabus(
        {.design = request.design,
         .dataset = dataset,
         .training = {training.begin(), training.end()},
         .validation = {validation.begin(), validation.end()},
         .for_each = [](int count, const auto& body) { return ParallelFor(count, 2, body); }});
  }

  ScratchFolder folder;
  DatasetPtr dataset = *MirroredScenes({.most_objects = 1, .axis_angle_rad = kPi / 2}, 20);
  FoldRequest request = {.fold = 0, .output = {.path = folder / "a.safetensors"}};
  Syllabus syllabus;
};

TEST_F(Training, LearnsAxesAndDeclinesThePicturesThatItSaw) {
  Prepare("150");
  ASSERT_OK(TrainFold(request, syllabus));
  const DetectorOptions options = {.settings = {{"weights", request.output.path}}};
  ASSERT_OK_AND_ASSIGN(const auto detector, MirrorMatchFastEntry().make(options));
  for (int index = 0; index < dataset->size(); ++index) {
    const Sample sample = *dataset->Load(index);
    const int fold = dataset->info().items[index].fold;
    const absl::StatusOr<Prediction> found = detector->Detect({.pixels = *sample.picture.Pixels(),
                                                               .size = sample.picture.size(),
                                                               .hash = sample.picture.Hash(),
                                                               .fold = fold});
    ASSERT_EQ(absl::IsOutOfRange(found.status()), fold != 0);
    if (fold != 0) continue;
    ASSERT_FALSE(found->axes.empty());
    EXPECT_LT(Distance(Midpoint(found->axes[0].segment), sample.truth.axes[0].segment), 3);
  }
}

TEST_F(Training, AResumedRunGivesTheBytesOfAnUnbrokenOne) {
  Prepare("6");
  ASSERT_OK(TrainFold(request, syllabus));
  FoldRequest broken = request;
  broken.output = {folder / "b.safetensors", 0, [](const nn::History& history, int) {
                     return history.losses.size() == 3 ? absl::AbortedError("killed")
                                                       : absl::OkStatus();
                   }};
  EXPECT_THAT(TrainFold(broken, syllabus), FailsWith("killed", "b.checkpoint"));
  broken.output.progress = nullptr;
  ASSERT_OK(TrainFold(broken, syllabus));
  EXPECT_EQ(*ReadFile(broken.output.path), *ReadFile(request.output.path));

  broken.design.zoom /= 2;
  EXPECT_THAT(TrainFold(broken, syllabus), FailsWith("another recipe"));
}

TEST(Design, ReadsBackItsOwnTextAndNamesABadSetting) {
  const std::string text = DesignText(*FindDesign(kName, {{"zoom", "0.125"}}));
  EXPECT_THAT(text, testing::HasSubstr("zoom = 0.125\n"));
  EXPECT_EQ(DesignText(*ParseDesign(text)), text);
  EXPECT_THAT(FindDesign(kName, {{"angles", "7"}}), FailsWith("even"));
  EXPECT_THAT(FindDesign(kName, {{"angels", "8"}}), FailsWith("'angles'"));
  EXPECT_THAT(FindDesign(kName, {{"scene_share", "0.9"}}), FailsWith("over 1"));
}

}  // namespace
}  // namespace symbench::mirror_match
