#include "generators/ornaments/photo_material.h"

#include <algorithm>

#include "core/prediction.h"
#include "core/status_macros.h"
#include "generators/ornaments/material.h"
#include "io/image.h"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

absl::StatusOr<cv::Mat3b> ReadMaterial(const std::filesystem::path& path, cv::Size size) {
  ASSIGN_OR_RETURN(const io::Image image, io::Image::Read(path));
  ASSIGN_OR_RETURN(cv::Mat pixels, image.Pixels());
  pixels = Reduce(pixels, std::max(size.width, size.height));
  if (pixels.channels() == 1) cv::cvtColor(pixels, pixels, cv::COLOR_GRAY2BGR);
  return cv::Mat3b(pixels);
}

}  // namespace

absl::StatusOr<PhotoMaterial> PhotoMaterial::Open(const std::filesystem::path& folder) {
  PhotoMaterial material;
  if (folder.empty()) return material;
  ASSIGN_OR_RETURN(material.photos_, datasets::FindImages({folder}));
  if (material.photos_.empty()) return absl::NotFoundError(folder.string() + " holds no images");
  return material;
}

cv::Mat3b PhotoMaterial::Draw(cv::Size size, Random& random, absl::Status& status) const {
  if (photos_.empty()) return PaintedMaterial(size, random);
  const auto photo =
      ReadMaterial(photos_[random.Integer(0, static_cast<int>(photos_.size()) - 1)].path, size);
  status.Update(photo.status());
  return photo.ok() ? *photo : PlainGround(size, random);
}

}  // namespace symbench::generators
