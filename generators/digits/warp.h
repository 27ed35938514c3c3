// Moving points and small images by 3 x 3 matrices.

#pragma once

#include "core/geometry.h"
#include "opencv2/core/mat.hpp"

namespace symbench::generators {

inline cv::Matx33d Translation(Point by) { return {1, 0, by.x, 0, 1, by.y, 0, 0, 1}; }

// Where a homography takes a point.
inline Point Project(const cv::Matx33d& homography, Point point) {
  const cv::Vec3d image = homography * cv::Vec3d(point.x, point.y, 1);
  return {image[0] / image[2], image[1] / image[2]};
}

// Adds `source`, black beyond its edges, to `canvas` modulo 256. `warp` is an invertible affine
// map from source to canvas. Positions are resolved to 1/256 of a source pixel.
//
// Passing over black makes it several times as fast as cv::warpAffine on digits.
void AddWarped(const cv::Mat3b& source, const cv::Matx33d& warp, cv::Mat3b canvas);

}  // namespace symbench::generators
