// Writing any data set in the layout of folder.h, with PNG images.

#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "absl/status/status.h"
#include "datasets/dataset.h"
#include "platform/output_folder.h"

namespace symbench::datasets {

struct FolderOutput {
  std::filesystem::path folder{};
  int jobs = 1;  // The bytes do not depend on it.
  std::vector<std::filesystem::path>
      inputs{};  // What the images are made from, which is never replaced.
};

// `others` are further files of the set. Only an earlier set's unchanged files are replaced. A
// folder that holds other images is refused, since their labels would be lost.
absl::Status WriteOwnFolder(const Dataset& dataset, const FolderOutput& output,
                            platform::Files others = {});

}  // namespace symbench::datasets
