#include "generators/ornaments/dataset.h"

#include <utility>

#include "core/prediction.h"
#include "core/status_macros.h"
#include "generators/options/range.h"
#include "generators/ornaments/material.h"
#include "io/picture_files.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

absl::StatusOr<cv::Mat3b> ReadMaterial(const std::filesystem::path& path, cv::Size size) {
  ASSIGN_OR_RETURN(const Picture picture, Picture::Read(path));
  ASSIGN_OR_RETURN(cv::Mat pixels, picture.Pixels());
  pixels = Reduce(pixels, std::max(size.width, size.height));
  if (pixels.channels() == 1) cv::cvtColor(pixels, pixels, cv::COLOR_GRAY2BGR);
  return cv::Mat3b(pixels);
}

class Scenes : public Dataset {
 public:
  Scenes(DatasetInfo info, OrnamentSetOptions options, std::vector<PictureFile> photos)
      : Dataset(std::move(info)), options_(std::move(options)), photos_(std::move(photos)) {}

  absl::StatusOr<Sample> Load(int index) const override {
    absl::Status status;
    const auto material = [&](cv::Size size, Random& random) {
      if (photos_.empty()) return PaintedMaterial(size, random);
      const auto photo =
          ReadMaterial(photos_[random.Integer(0, static_cast<int>(photos_.size()) - 1)].path, size);
      status.Update(photo.status());
      return photo.ok() ? *photo : PlainGround(size, random);
    };
    OrnamentScene scene = MakeOrnamentScene(options_.kinds[index % options_.kinds.size()], material,
                                            Random(options_.seed, "ornament", index));
    RETURN_IF_ERROR(status);
    return Sample{Picture(scene.picture), std::move(scene.truth)};
  }

 private:
  OrnamentSetOptions options_;
  std::vector<PictureFile> photos_;
};

}  // namespace

absl::StatusOr<DatasetPtr> OrnamentScenes(const OrnamentSetOptions& options, int count) {
  RETURN_IF_ERROR(CheckRange("the number of scenes", count, 1, 1e6));
  if (options.kinds.empty()) return absl::InvalidArgumentError("No kind of ornament is chosen");
  std::vector<PictureFile> photos;
  if (!options.photos.empty()) {
    ASSIGN_OR_RETURN(photos, FindPictures({options.photos}));
    if (photos.empty()) return absl::NotFoundError(options.photos.string() + " holds no pictures");
  }
  DatasetInfo info{.name = photos.empty() ? "ornament_scenes" : "photo_ornaments",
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
