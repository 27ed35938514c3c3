// The convolutional method: Cicconet, Birodkar, Lund, Werman and Geiger, "A convolutional approach
// to reflection symmetry", 2017, as their program runs it. Wavelet responses at mirrored places and
// in mirrored directions add in phase on an axis.

#pragma once

#include <vector>

#include "detectors/cicconet/line.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::cicconet {

inline constexpr double kStencilSigmaPx = 2;

// Up to `count` lines, best first, with normals in steps of 180/32 degrees and scores in (0, 1].
// The cost grows with the cube of the side. Responses outside the image are zero, where the
// authors pad by a sixth of it.
std::vector<ScoredLine> FindLinesByStencils(const cv::Mat1f& grey, int count);

}  // namespace symbench::detectors::cicconet
