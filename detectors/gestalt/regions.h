// Primitives from a photograph: its maximally stable extremal regions (Matas et al. 2002).

#pragma once

#include <vector>

#include "core/primitive.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::gestalt {

// Regions are found on a copy whose longer side is at most this.
inline constexpr int kRegionSidePx = 256;
inline constexpr int kMaxRegions = 400;

// Each region gives its centroid, the length and direction of its ellipse of inertia, and an
// assessment that grows with its elongation, since a round region has no orientation to mirror.
std::vector<Primitive> FindRegions(const cv::Mat1b& grey);

}  // namespace symbench::detectors::gestalt
