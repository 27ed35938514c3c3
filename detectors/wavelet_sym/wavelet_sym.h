// WaveletSym: mirror axes from pairs of edge points whose directions, textures and colours mirror
// each other. It needs no keypoints, so it also works on smooth shapes.
//
// M. Elawady, C. Ducottet, O. Alata, C. Barat and P. Colantoni, "Wavelet-based Reflection Symmetry
// Detection via Textural and Color Histograms", ICCV Workshops 2017. Where the authors' program
// says more than the paper, we follow the program.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "detectors/detector.h"
#include "detectors/wavelet_sym/mode.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::wavelet_sym {

struct WaveletSymOptions {
  WaveletSymMode mode = WaveletSymMode::kRepaired;
  int max_axes = 10;
  // An image with a longer side is reduced to this. The authors never reduce; the limit is ours,
  // to bound time and memory.
  int max_side_px = 1024;
};

// The axes of an 8-bit grey or BGR image, which may be a view of a larger one, best first. Each
// spans the convex hull of the points that voted for it. A score is the smoothed vote, not
// normalised: it grows as the image gets smaller. There are none for a blank image, one under
// 25 pixels long, or one more than about eight times as long as wide.
//
// Nothing is kept between calls, and a new size costs no more than a repeated one.
std::vector<Axis> WaveletSym(const cv::Mat& image, const WaveletSymOptions& options = {});

// The one channel of a grey image that was saved with three, or else the image. WaveletSym
// describes grey levels more finely than colours, and how a file was saved should not decide which
// it takes.
cv::Mat GreyIfColourless(const cv::Mat& image);

DetectorEntry WaveletSymEntry();
DetectorEntry WaveletSymOriginalEntry();

}  // namespace symbench::detectors::wavelet_sym
