// The peaks of WaveletSym's smoothed votes.

#pragma once

#include <vector>

#include "detectors/wavelet_sym/axis_grid.h"
#include "detectors/wavelet_sym/votes.h"

namespace symbench::detectors::wavelet_sym {

// In cells: how far the smoothing reaches, how close two peaks may be, and how far from a peak a
// vote still supports it.
inline constexpr int kPeakReach = 10;

struct Peak {
  Cell cell{};
  float score = 0;  // The smoothed vote there.
};

// The local maxima over 1 % of the greatest, after smoothing by a Gaussian of 5 cells and
// thinning. Best first; ties go by distance, then angle.
std::vector<Peak> FindPeaks(const std::vector<Vote>& votes, const AxisGrid& grid);

}  // namespace symbench::detectors::wavelet_sym
