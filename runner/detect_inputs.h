// The images that `detect` runs on, and the names that they get in a predictions folder.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>
#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "io/source_table.h"

namespace symbench::runner {

// One image to run a detector on.
struct DetectInput {
  std::string name{};
  std::optional<int> fold{};  // Set for an image of a data set.
  std::function<absl::StatusOr<datasets::Sample>()> load{};
  std::string source{};  // As in io::ImageSource.
};

// The images in and below `inputs`, other than those under `out`. It is an error if there are
// none, or if one lies directly in `out`, where maps would be mixed with it.
absl::StatusOr<std::vector<DetectInput>> InputsIn(const std::vector<std::filesystem::path>& inputs,
                                                  const std::filesystem::path& out);

std::vector<DetectInput> InputsOf(const datasets::DatasetPtr& dataset);

// The name of each image's results in `folder`. An image keeps the name that it has there, which
// its path or its content tells. If its own name is another image's, it gets its folders in front;
// for an image of a data set, which is scored by its name, that is an error.
absl::StatusOr<std::vector<std::string>> NamesIn(const std::filesystem::path& folder,
                                                 const io::SourceTable& earlier,
                                                 const std::vector<DetectInput>& images);

}  // namespace symbench::runner
