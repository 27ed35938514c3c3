// WaveletSym's feature points: the strongest edge pixel in each cell of a coarse grid, with
// histograms of the texture and the colour around it.

#pragma once

#include <array>
#include <vector>

#include "detectors/wavelet_sym/mode.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::wavelet_sym {

inline constexpr int kBins = 32;
using Histogram = std::array<float, kBins>;  // Sums to 1, or is empty.

struct Feature {
  cv::Point pixel{};
  int orientation = 0;  // As in Edges.
  Histogram texture{};  // Edge amplitude in the cell by orientation, from the point's own on.
  Histogram colour{};   // 8 hues x 2 saturations x 2 values, or standardised levels if grey.
};

// The points of an 8-bit grey or BGR image, in row order of their cells. Cells have the side
// 2 round(L / 50) + 1, where L is the image's longer side. Those on the grid's rim, and those
// that are weak beside their neighbours or next to a blank one, give no point. There are none if
// L < 25 or the grid is under three cells across.
std::vector<Feature> FindFeatures(const cv::Mat& image, WaveletSymMode mode);

}  // namespace symbench::detectors::wavelet_sym
