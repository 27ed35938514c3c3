// A folder of photographs as material to cut symmetric figures from, and to lay them on.

#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "core/random.h"
#include "datasets/image_files.h"
#include "opencv2/core/mat.hpp"

namespace symbench::generators {

class PhotoMaterial {
 public:
  // With an empty path, the material is painted. A folder without images is an error.
  static absl::StatusOr<PhotoMaterial> Open(const std::filesystem::path& folder);

  // Any of the photographs, reduced to about `size`. One that cannot be read updates `status`, and
  // a plain ground takes its place so that the caller can finish its scene.
  cv::Mat3b Draw(cv::Size size, Random& random, absl::Status& status) const;

 private:
  std::vector<datasets::ImageFile> photos_;
};

}  // namespace symbench::generators
