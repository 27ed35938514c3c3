// The dense form of a sparse scene: each primitive as a dark Gaussian spot on white.

#pragma once

#include <span>

#include "core/primitive.h"
#include "opencv2/core/mat.hpp"

namespace symbench {

// A spot's deviations along and across its orientation, in units of its scale.
inline constexpr double kSpotLength = 1.0 / 4;
inline constexpr double kSpotWidth = 1.0 / 8;

// Raises `ink` to 255 a exp(-z' C^-1 z / 2), rounded, wherever that is greater: a is the
// assessment, z the offset from the position and C the spot's covariance. The paper prints this
// without the minus sign.
void AddInk(const Primitive& primitive, cv::Mat1b& ink);

// 255 minus the ink of all the primitives.
cv::Mat1b RenderSpots(std::span<const Primitive> primitives, cv::Size size);

}  // namespace symbench
