#include "io/map_file.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "io/image.h"
#include "io/npy.h"
#include "io/number_grid.h"
#include "opencv2/core.hpp"
#include "platform/file.h"

namespace symbench::io {
namespace {

absl::Status Error(const std::filesystem::path& path, std::string_view message) {
  return absl::InvalidArgumentError(absl::StrCat(path.string(), ": ", message));
}

// Plotting libraries save grey images with three equal channels and an opaque fourth.
absl::StatusOr<cv::Mat1f> DecodePng(std::string_view bytes, const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const cv::Mat image, DecodeImage(bytes, path));
  if (image.channels() == 1) return FromLevels(image);
  std::vector<cv::Mat> planes;
  cv::split(image, planes);
  if (planes.size() % 2 == 0) {
    if (cv::hasNonZero(~planes.back())) return Error(path, "it has transparency; expected grey");
    planes.pop_back();
  }
  for (const cv::Mat& plane : planes) {
    if (cv::hasNonZero(plane != planes[0])) return Error(path, "it is in colour; expected grey");
  }
  return FromLevels(planes[0]);
}

}  // namespace

absl::Status CheckMapRange(const cv::Mat1f& map) {
  const auto outside = [](float value) { return !(value >= 0) | !(value <= 1); };
  for (int y = 0; y < map.rows; ++y) {
    const float* const row = map[y];
    int faults = 0;
    for (int x = 0; x < map.cols; ++x) faults += outside(row[x]);
    if (faults == 0) continue;
    const float* const fault = std::find_if(row, row + map.cols, outside);
    return absl::InvalidArgumentError(absl::StrCat("the value at x = ", fault - row, ", y = ", y,
                                                   " is ", absl::StrFormat("%.8g", *fault),
                                                   "; expected a number in [0, 1]"));
  }
  return absl::OkStatus();
}

bool IsMapFile(const std::filesystem::path& path) {
  const std::string extension = platform::Extension(path);
  return extension == ".png" || extension == ".txt" || extension == ".npy";
}

absl::StatusOr<cv::Mat1f> ReadMap(const std::filesystem::path& path, cv::Size size) {
  ASSIGN_OR_RETURN(std::string bytes, platform::ReadFile(path));
  const std::string extension = platform::Extension(path);
  cv::Mat1f map;
  if (extension == ".png") {
    ASSIGN_OR_RETURN(map, DecodePng(bytes, path));
  } else {
    const absl::StatusOr<cv::Mat1f> parsed =
        extension == ".npy" ? ParseNpy(bytes) : ParseNumberGrid(DecodeText(std::move(bytes)));
    if (!parsed.ok()) return Error(path, parsed.status().message());
    map = *parsed;
  }
  if (map.size() != size) {
    const bool transposed = map.size() == cv::Size(size.height, size.width);
    return Error(path, absl::StrCat("the map is ", map.cols, "x", map.rows, " but its image is ",
                                    size.width, "x", size.height, " (width x height)",
                                    transposed ? "; is it transposed?" : ""));
  }
  if (const absl::Status range = CheckMapRange(map); !range.ok())
    return Error(path, range.message());
  return map;
}

cv::Mat1w ToLevels(const cv::Mat1f& map) {
  cv::Mat1w levels;
  map.convertTo(levels, CV_16U, 65535);
  return levels;
}

cv::Mat1f FromLevels(const cv::Mat& levels) {
  // A true division, so that the full range is exactly 1.
  cv::Mat1f map;
  levels.convertTo(map, CV_32F);
  const float full = levels.depth() == CV_8U ? 255 : 65535;
  float* const values = map.ptr<float>();
  for (size_t i = 0, count = map.total(); i < count; ++i) values[i] /= full;
  return map;
}

}  // namespace symbench::io
