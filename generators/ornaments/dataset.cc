#include "generators/ornaments/dataset.h"

#include <utility>

#include "core/status_macros.h"
#include "generators/options/range.h"
#include "generators/ornaments/photo_material.h"

namespace symbench {
namespace {

class Scenes : public Dataset {
 public:
  Scenes(DatasetInfo info, OrnamentSetOptions options, PhotoMaterial photos)
      : Dataset(std::move(info)), options_(std::move(options)), photos_(std::move(photos)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    absl::Status status;
    const auto material = [&](cv::Size size, Random& random) {
      return photos_.Draw(size, random, status);
    };
    OrnamentScene scene = MakeOrnamentScene(options_.kinds[index % options_.kinds.size()], material,
                                            Random(options_.seed, "ornament", index));
    RETURN_IF_ERROR(status);
    return Sample{Picture(scene.picture), std::move(scene.truth)};
  }

 private:
  OrnamentSetOptions options_;
  PhotoMaterial photos_;
};

}  // namespace

absl::StatusOr<DatasetPtr> OrnamentScenes(const OrnamentSetOptions& options, int count) {
  RETURN_IF_ERROR(CheckRange("the number of scenes", count, 1, 1e6));
  if (options.kinds.empty()) return absl::InvalidArgumentError("No kind of ornament is chosen");
  ASSIGN_OR_RETURN(PhotoMaterial photos, PhotoMaterial::Open(options.photos));
  DatasetInfo info{.name = options.photos.empty() ? "ornament_scenes" : "photo_ornaments",
                   .items = NumberedItems("ornament", count),
                   .metrics = {"centres", "cvpr2013"},
                   .labels_centres = true};
  for (int i = 0; i < count; ++i) {
    const OrnamentKind kind = options.kinds[i % options.kinds.size()];
    info.items[i].subset = kOrnamentKindNames[static_cast<int>(kind)];
  }
  return std::make_shared<Scenes>(std::move(info), options, std::move(photos));
}

}  // namespace symbench
