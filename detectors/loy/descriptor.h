// What SIFT reads from the gradients round a blob: its orientations and their descriptors.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::loy {

// 4 rows across the orientation x 4 columns along it x 8 gradient directions.
inline constexpr int kDescriptorSize = 128;
using Descriptor = std::array<uint8_t, kDescriptorSize>;

// In both functions `level` is a level of an Octave, and lengths are in its samples.

// The peaks, of at least 0.8 of the highest, in a smoothed histogram of 36 gradient directions
// weighted by magnitude and a Gaussian of 1.5 sigma. In radians.
std::vector<double> Orientations(const cv::Mat1f& level, Point centre, double sigma);

// Cells have the side 3 sigma, and gradients are weighted by magnitude and a Gaussian of 2 cells.
// The result is scaled to length 1, capped at 0.2, and scaled to length 512.
Descriptor Describe(const cv::Mat1f& level, Point centre, double sigma, double orientation_rad);

// The descriptor of the same patch mirrored about its orientation.
Descriptor Mirrored(const Descriptor& descriptor);

}  // namespace symbench::detectors::loy
