#include "generators/ornaments/dataset.h"

#include <utility>

#include "core/settings.h"
#include "core/status_macros.h"
#include "generators/ornaments/photo_material.h"

namespace symbench::generators {
namespace {

class OrnamentSceneSet : public datasets::Dataset {
 public:
  OrnamentSceneSet(datasets::DatasetInfo info, OrnamentSetOptions options, PhotoMaterial photos)
      : datasets::Dataset(std::move(info)),
        options_(std::move(options)),
        photos_(std::move(photos)) {}

  absl::StatusOr<datasets::Sample> Load(int index) const override {
    absl::Status status;
    const auto material = [&](cv::Size size, Random& random) {
      return photos_.Draw(size, random, status);
    };
    OrnamentScene scene = MakeOrnamentScene(options_.kinds[index % options_.kinds.size()], material,
                                            Random(options_.seed, "ornament", index));
    RETURN_IF_ERROR(status);
    return datasets::Sample{io::Image(scene.image), std::move(scene.truth)};
  }

 private:
  OrnamentSetOptions options_;
  PhotoMaterial photos_;
};

}  // namespace

absl::StatusOr<datasets::DatasetPtr> OrnamentScenes(const OrnamentSetOptions& options, int count) {
  RETURN_IF_ERROR(CheckRange("the number of scenes", count, 1, 1e6));
  if (options.kinds.empty()) return absl::InvalidArgumentError("No kind of ornament is chosen");
  ASSIGN_OR_RETURN(PhotoMaterial photos, PhotoMaterial::Open(options.photos));
  datasets::DatasetInfo info{.name = options.photos.empty() ? "ornament_scenes" : "photo_ornaments",
                             .items = datasets::NumberedItems("ornament", count),
                             .metrics = {"centres", "cvpr2013"},
                             .labels_centres = true};
  for (int i = 0; i < count; ++i) {
    const OrnamentKind kind = options.kinds[i % options.kinds.size()];
    info.items[i].subset = kOrnamentKindNames[static_cast<int>(kind)];
  }
  return std::make_shared<OrnamentSceneSet>(std::move(info), options, std::move(photos));
}

}  // namespace symbench::generators
