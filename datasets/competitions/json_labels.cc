#include "datasets/competitions/json_labels.h"

#include <stdexcept>
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "platform/file.h"

namespace symbench::datasets {

absl::Status ReadJson(const std::filesystem::path& path,
                      const std::function<void(const nlohmann::json&)>& read) {
  ASSIGN_OR_RETURN(std::string bytes, platform::ReadFile(path));
  try {
    read(nlohmann::json::parse(DecodeText(std::move(bytes))));
  } catch (const std::exception& error) {
    return absl::InvalidArgumentError(absl::StrCat(path.string(), ": ", error.what()));
  }
  return absl::OkStatus();
}

std::vector<Point> Points(const nlohmann::json& pairs, size_t minimum) {
  std::vector<Point> points;
  for (const nlohmann::json& pair : pairs) points.emplace_back(pair.at(0), pair.at(1));
  if (points.size() < minimum) {
    throw std::invalid_argument(
        absl::StrCat("a shape has ", points.size(), " points; expected at least ", minimum));
  }
  return points;
}

}  // namespace symbench::datasets
