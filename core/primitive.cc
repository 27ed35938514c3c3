#include "core/primitive.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/band.h"
#include "core/settings.h"
#include "core/status_macros.h"

namespace symbench {
namespace {

absl::Status Check(const Primitive& primitive) {
  RETURN_IF_ERROR(CheckRange("x", primitive.position.x, -kMaxCoordinatePx, kMaxCoordinatePx));
  RETURN_IF_ERROR(CheckRange("y", primitive.position.y, -kMaxCoordinatePx, kMaxCoordinatePx));
  RETURN_IF_ERROR(CheckRange("scale", primitive.scale_px, kMinPrimitiveScalePx, kMaxCoordinatePx));
  RETURN_IF_ERROR(CheckRange("orientation", Degrees(primitive.orientation_rad), -kMaxOrientationDeg,
                             kMaxOrientationDeg));
  return CheckRange("assessment", primitive.assessment, 0, 1);
}

}  // namespace

absl::Status CheckPrimitives(std::span<const Primitive> primitives) {
  RETURN_IF_ERROR(CheckRange("the number of primitives", primitives.size(), 0, kMaxPrimitives));
  for (size_t i = 0; i < primitives.size(); ++i) {
    if (const absl::Status status = Check(primitives[i]); !status.ok()) {
      return absl::InvalidArgumentError(absl::StrCat("primitive ", i, ": ", status.message()));
    }
  }
  return absl::OkStatus();
}

std::vector<Primitive> Rescaled(std::vector<Primitive> primitives, cv::Size from, cv::Size to) {
  const double zoom =
      static_cast<double>(std::max(to.width, to.height)) / std::max(from.width, from.height);
  for (Primitive& primitive : primitives) {
    primitive.position = Rescale(primitive.position, from, to);
    primitive.scale_px *= zoom;
  }
  return primitives;
}

}  // namespace symbench
