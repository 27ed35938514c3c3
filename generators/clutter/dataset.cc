#include "generators/clutter/dataset.h"

#include <memory>
#include <utility>

#include "core/settings.h"
#include "core/spot_rendering.h"
#include "core/status_macros.h"
#include "generators/clutter/primitive_table.h"
#include "generators/clutter/scene_file.h"

namespace symbench::generators {
namespace {

class ClutterDataset : public datasets::Dataset {
 public:
  ClutterDataset(datasets::DatasetInfo info, std::vector<ClutterScene> scenes)
      : datasets::Dataset(std::move(info)), scenes_(std::move(scenes)) {}

  absl::StatusOr<datasets::Sample> Load(int index) const override {
    const ClutterScene& scene = scenes_[index];
    return datasets::Sample{io::Image(RenderSpots(scene.primitives, scene.truth.size)), scene.truth,
                            scene.primitives};
  }

 private:
  std::vector<ClutterScene> scenes_;
};

}  // namespace

absl::StatusOr<std::vector<ClutterScene>> MakeClutterScenes(const ClutterOptions& options,
                                                            uint64_t seed, int count) {
  RETURN_IF_ERROR(CheckRange("count", count, 1, datasets::kMaxGeneratedScenes));
  std::vector<ClutterScene> scenes(1);
  ASSIGN_OR_RETURN(scenes[0], MakeClutterScene(options, seed, 0));
  const double each = Leaves(scenes[0].foreground).size() + options.clutter;
  RETURN_IF_ERROR(
      CheckRange("count times the primitives of a scene", count * each, 0, kMaxPrimitivesInASet));
  for (int i = 1; i < count; ++i) {
    ASSIGN_OR_RETURN(scenes.emplace_back(), MakeClutterScene(options, seed, i));
  }
  return scenes;
}

datasets::DatasetPtr MakeClutterDataset(const std::string& name, std::vector<ClutterScene> scenes,
                                        const std::vector<std::string>& subsets) {
  datasets::DatasetInfo info{
      .name = name, .items = datasets::NumberedItems(name, scenes.size()), .labels_centres = true};
  for (size_t i = 0; i < subsets.size(); ++i) info.items[i].subset = subsets[i];
  return std::make_shared<ClutterDataset>(std::move(info), std::move(scenes));
}

absl::Status WriteClutterFolder(const std::vector<ClutterScene>& scenes,
                                const datasets::FolderOutput& output) {
  const datasets::DatasetPtr dataset = MakeClutterDataset("clutter", scenes);
  std::string table(kPrimitiveTableHeader);
  for (size_t i = 0; i < scenes.size(); ++i)
    table += PrimitiveRows(dataset->info().items[i].name, scenes[i].primitives);
  return datasets::WriteOwnFolder(
      *dataset, output,
      {{"primitives.csv", table}, {"scenes.binpb", SerialiseClutterScenes(scenes)}});
}

}  // namespace symbench::generators
