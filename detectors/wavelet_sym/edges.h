// WaveletSym's first step: the strongest response of 384 log-Gabor filters at each pixel.
//
// Filter (s, o), for 12 scales and 32 orientations, is the product of
//
//   radial    exp(-ln(6 * 1.2^s * f)^2 / (2 ln(0.55)^2)), and 0 at f = 0
//   low-pass  1 / (1 + (f / 0.45)^30)
//   angular   exp(-(t - o pi/32)^2 / (2 sigma^2)), sigma = 28.125 degrees
//
// where f is the frequency in cycles a pixel and t = atan2(-fy, fx). As in the authors' program,
// filtering wraps round the borders, and index k of an odd side n has frequency k / (n - 1).

#pragma once

#include "opencv2/core/mat.hpp"

namespace symbench::detectors::wavelet_sym {

inline constexpr int kScales = 12;
inline constexpr int kOrientations = 32;

struct Edges {
  cv::Mat1f amplitude{};    // The greatest modulus, in grey levels.
  cv::Mat1b orientation{};  // The o of the filter that gave it.
};

// Both sides must be at least 2. A constant image has amplitude exactly 0.
Edges FindEdges(const cv::Mat1b& grey);

}  // namespace symbench::detectors::wavelet_sym
