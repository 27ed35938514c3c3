// What the readers of labels in JSON share.

#pragma once

#include <filesystem>
#include <functional>
#include <vector>
#include "absl/status/status.h"
#include "core/geometry.h"
#include "nlohmann/json.hpp"

namespace symbench::datasets {

// Parses the file and hands it to `read`. Whatever either throws becomes an error naming the file.
absl::Status ReadJson(const std::filesystem::path& path,
                      const std::function<void(const nlohmann::json&)>& read);

// From a list of [x, y]. Throws if there are fewer than `minimum`.
std::vector<Point> Points(const nlohmann::json& pairs, size_t minimum);

}  // namespace symbench::datasets
