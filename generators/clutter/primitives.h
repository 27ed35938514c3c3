// Lists of primitives, and the limits on those that come from outside.

#pragma once

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "core/primitive.h"

namespace symbench {

inline constexpr int kMaxPrimitives = 20'000;
inline constexpr double kMaxOrientationDeg = 3600;
inline constexpr double kMinPrimitiveScalePx = 1e-6;

// Fails, naming the primitive and its field, if there are too many or a value is out of range.
absl::Status CheckPrimitives(std::span<const Primitive> primitives);

// The primitives of a picture of size `from`, once it is resized to `to`.
std::vector<Primitive> Rescaled(std::vector<Primitive> primitives, cv::Size from, cv::Size to);

}  // namespace symbench
