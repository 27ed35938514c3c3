// Where SIFT puts its keypoints: the extrema of the differences of Gaussians.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "detectors/loy/scale_space.h"

namespace symbench::detectors::loy {

struct Blob {
  int octave = 0;
  int level = 0;        // The nearest to its scale.
  Point position{};     // In samples of the octave.
  double sigma = 0;     // Likewise.
  double contrast = 0;  // The size of the fitted difference, in grey levels.
};

// The extrema over 26 neighbours, 5 samples or more from the border, moved to the top of a fitted
// quadratic. Those under 0.04 / 3 of the grey range are dropped, as are those on edges, where one
// curvature is 10 times the other. Highest contrast first, and each only once.
std::vector<Blob> FindBlobs(const std::vector<Octave>& octaves);

}  // namespace symbench::detectors::loy
