// The data sets and models that `symbench fetch` can get.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace symbench::cli {

struct Fetchable {
  std::string name{};
  std::string summary{};
  // `source` is the value of --from, and `folder` is the name's place under the data folder.
  absl::Status (*fetch)(const std::string& source, const std::filesystem::path& folder) = nullptr;
};

const std::vector<Fetchable>& AllFetchables();

}  // namespace symbench::cli
