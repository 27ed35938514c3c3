// Finding images on disk, and the names that they go by in tables and predictions folders.

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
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

// Finds an image by the name that a table or a file gives it.
class NameIndex {
 public:
  explicit NameIndex(const std::vector<std::string>& names);

  // Its position in the list. `name` may be in any Unicode form, and may end in an image's
  // extension.
  std::optional<int> Find(std::string_view name) const;

 private:
  std::unordered_map<std::string, int> positions_;
};

}  // namespace symbench::datasets
