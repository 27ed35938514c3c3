// Mirror symmetry via registration: Cicconet, Hildebrand and Elliott, ICCV Workshops 2017
// (arXiv:1611.05971). The flipped image is laid on the original by a rotation and a shift, for
// which random patches vote; flip, rotation and shift together are the reflection.

#pragma once

#include <vector>

#include "detectors/cicconet/line.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::cicconet {

// The defaults are the authors', except that their patches have a side of 50.
struct RegistrationOptions {
  int rotations = 60;      // Over the whole circle; the axis's angle comes in half these steps.
  int patches = 100;       // Drawn for each rotation.
  int patch_side_px = 48;  // A multiple of 6, at most 180. Cut to half the shorter side.
  double min_variance = 0.001;  // Of a patch of the gradient, whose range is [0, 1].
  double min_correlation = 0.25;
};

// Up to `count` lines, best first: one for each rotation that scores at least as well as its two
// neighbours. A score is the number of patches that agree, each weighted by a Gaussian of 3 pixels.
// The random draws are the same at every call.
std::vector<ScoredLine> FindLinesByRegistration(const cv::Mat1f& grey, int count,
                                                const RegistrationOptions& options = {});

}  // namespace symbench::detectors::cicconet
