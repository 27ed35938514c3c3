// The networks that stand on a frozen backbone.

#include <opencv2/core.hpp>

#include "core/status_matchers.h"
#include "detectors/networks/backbones.h"
#include "detectors/networks/detector.h"
#include "detectors/networks/tiny_training.h"
#include "platform/file.h"
#include "platform/scratch_folder.h"

namespace symbench::detectors::networks {
namespace {

TEST(FrozenBackboneTest, TheCacheOfFeaturesChangesNoWeightAndTheBackboneIsNotStored) {
  const platform::ScratchFolder folder;
  for (const auto& [recipe, frozen] :
       {std::pair("resnet50", "resnet50"), std::pair("dense_perceptron", "vgg16"),
        std::pair("dinov2", "dinov2")}) {
    SCOPED_TRACE(recipe);
    std::vector<std::string> files;
    for (const size_t cache_bytes : {0, 100'000'000}) {
      TinyRun run =
          TinyRequest(folder / (recipe + std::to_string(cache_bytes)),
                      {{"frozen", frozen}, {"side_px", "42"}, {"fixed_views", "1"}}, recipe);
      ASSERT_OK_AND_ASSIGN(run.frozen,
                           LoadBackbone(run.recipe.architecture.frozen, {}, cache_bytes));
      ASSERT_OK(TrainWeights(run));
      files.push_back(*platform::ReadFile(run.output.path));
    }
    EXPECT_TRUE(files[0] == files[1]);
    EXPECT_THAT(files[0], testing::Not(testing::HasSubstr("\"backbone.")));
  }
}

TEST(FrozenBackboneTest, TheShippedWeightsFindAPlainAxis) {
  const datasets::Sample scene = generators::MakeMirroredScene(
      {.size = {256, 256}, .max_objects = 1, .axis_angle_rad = kPi / 2, .clutter_shapes = 0}, 0);
  const Query query = {.pixels = *scene.image.Pixels(), .size = scene.image.size()};
  for (const DetectorEntry& entry : {ResNet50Entry(), PmcNetEntry(), Dinov2Entry()}) {
    SCOPED_TRACE(entry.info.name);
    ASSERT_OK_AND_ASSIGN(const auto detector, entry.make({}));

    const cv::Mat1f map = detector->Detect(query)->map;
    EXPECT_GT(map(cv::Point(Midpoint(scene.truth.axes[0].segment))), 0.5);
    EXPECT_LT(cv::mean(map)[0], 0.2);
  }
}

}  // namespace
}  // namespace symbench::detectors::networks
