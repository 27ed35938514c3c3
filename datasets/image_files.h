// Finding images on disk, and naming them.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace symbench::datasets {

struct ImageFile {
  std::string name{};
  std::filesystem::path path{};
};

// Judged by the extension, in any letter case.
bool IsImageFile(const std::filesystem::path& path);

// The given files, and the images in and below the given folders, sorted by name. The folder
// `skipped` is not entered.
//
// A name is the file's name without its extension. Images that would share one keep their
// extension (a.jpg, a.png), and if need be get their folders in front (left_a, right_a).
absl::StatusOr<std::vector<ImageFile>> FindImages(const std::vector<std::filesystem::path>& inputs,
                                                  const std::filesystem::path& skipped = {});

}  // namespace symbench::datasets
