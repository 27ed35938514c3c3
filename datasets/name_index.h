// Finding an image by the name that a table or a file gives it.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>
#include "absl/status/status.h"

namespace symbench::datasets {

class NameIndex {
 public:
  explicit NameIndex(const std::vector<std::string>& names);

  // Its position in the list. `name` may be in any Unicode form, end in an image's extension, and
  // have folders in front with either kind of slash. It may be in another letter case if only one
  // image fits.
  std::optional<int> Find(std::string_view name) const;

  // Notes that `name` was found to stand for the image at `position`. An error if it was earlier
  // named under another folder: train/a.jpg and test/a.jpg are two images, of which one is absent.
  absl::Status Claim(std::string_view name, int position);

 private:
  std::unordered_map<std::string, int> exact_;
  std::unordered_map<std::string, std::optional<int>> folded_;  // Empty where several fit.
  std::map<int, std::string> paths_;
};

}  // namespace symbench::datasets
