// Finding a data set by what a user typed.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::runner {

// $SYMBENCH_DATA, or else data/ in HomeFolder().
std::filesystem::path DefaultDataFolder();

// `name` is a folder under `data_folder`, a generated set or the path of any folder, tried in that
// order. An unknown one is an error that gives the nearest names.
absl::StatusOr<datasets::DatasetPtr> OpenDataset(const std::string& name,
                                                 const std::filesystem::path& data_folder);

// The names of the folders under `data_folder`, sorted.
std::vector<std::string> PresentFolders(const std::filesystem::path& data_folder);

}  // namespace symbench::runner
