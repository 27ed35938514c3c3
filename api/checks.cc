#include "api/checks.h"

#include <limits>

#include "absl/strings/str_cat.h"
#include "core/band.h"
#include "core/settings.h"
#include "core/status_macros.h"
#include "io/image.h"
#include "io/map_file.h"
#include "opencv2/core/check.hpp"

namespace symbench::api {
namespace {

absl::Status CheckDetection(std::initializer_list<Point> points, double score) {
  for (const Point point : points) {
    RETURN_IF_ERROR(CheckRange("x", point.x, -kMaxCoordinatePx, kMaxCoordinatePx));
    RETURN_IF_ERROR(CheckRange("y", point.y, -kMaxCoordinatePx, kMaxCoordinatePx));
  }
  return CheckRange("a score", score, std::numeric_limits<double>::lowest(),
                    std::numeric_limits<double>::max());
}

}  // namespace

absl::Status CheckPixels(const cv::Mat& pixels) {
  RETURN_IF_ERROR(
      CheckRange("the number of pixels", static_cast<double>(pixels.total()), 1, io::kMaxPixels));
  if (pixels.dims == 2 && (pixels.type() == CV_8UC1 || pixels.type() == CV_8UC3))
    return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the image is ", cv::typeToString(pixels.type()),
                                                 " in ", pixels.dims,
                                                 " dimensions; expected CV_8UC1 or CV_8UC3 in 2"));
}

absl::Status CheckPrediction(const Prediction& prediction, cv::Size size) {
  for (const cv::Mat1f& map : {prediction.map, prediction.centre_map}) {
    if (map.empty()) continue;
    if (map.size() != size) {
      return absl::InvalidArgumentError(absl::StrCat("a map is ", map.cols, "x", map.rows,
                                                     "; expected ", size.width, "x", size.height,
                                                     ", as its image"));
    }
    RETURN_IF_ERROR(io::CheckMapRange(map));
  }
  for (const Axis& axis : prediction.axes)
    RETURN_IF_ERROR(CheckDetection({axis.segment.a, axis.segment.b}, axis.score));
  for (const Centre& centre : prediction.centres)
    RETURN_IF_ERROR(CheckDetection({centre.position}, centre.score));
  return absl::OkStatus();
}

}  // namespace symbench::api
