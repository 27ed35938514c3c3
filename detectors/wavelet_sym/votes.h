// Each pair of feature points votes for the axis that would swap them.

#pragma once

#include <vector>

#include "detectors/wavelet_sym/axis_grid.h"
#include "detectors/wavelet_sym/features.h"

namespace symbench::detectors::wavelet_sym {

struct Vote {
  int first = 0;  // Indices of the two features.
  int second = 0;
  Cell cell{};
  float weight = 0;
};

// One vote for each pair at different pixels. Its weight, in [0, 1], is the product of
// |cos(alpha_i + alpha_j - 2 gamma)|, where alpha is the edge's normal and gamma the axis's; the
// intersection of one texture histogram with the other reversed; and that of the colour histograms.
std::vector<Vote> CastVotes(const std::vector<Feature>& features, const AxisGrid& grid);

}  // namespace symbench::detectors::wavelet_sym
