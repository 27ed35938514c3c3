// sources.csv of a predictions folder: where each image came from, and what made its results.

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include "absl/status/statusor.h"

namespace symbench::io {

inline constexpr char kSourceTable[] = "sources.csv";
inline constexpr std::string_view kSourcesHeader =
    "image,source,sha256,detector,version,weights,trained_on";

struct ImageSource {
  std::string source{};  // The absolute path of its file, or for a generated image <set>/<name>.
  std::string sha256{};
  std::string detector{};  // Empty from when its name is reserved until its results are complete.
  std::string version{};
  std::string weights{};
  bool trained_on = false;  // Whether those weights have seen the image, or a copy.
};

// By the image's name.
using SourceTable = std::map<std::string, ImageSource>;

// Empty if the folder has no such table.
SourceTable ReadSourceTable(const std::filesystem::path& folder);

std::string SourceTableText(const SourceTable& sources);

}  // namespace symbench::io
