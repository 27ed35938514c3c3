// The complex Morlet wavelet, which answers to edges and lines across its direction.

#pragma once

#include "opencv2/core/mat.hpp"

namespace symbench::detectors::cicconet {

struct ComplexImage {
  cv::Mat1f real{};
  cv::Mat1f imaginary{};
};

// K (exp(i z.n / sigma) - b) exp(-|z|^2 / (2 sigma^2)) on offsets z up to 2.5 sigma each way, where
// n is the direction, b makes it sum to 0 and K gives it unit energy.
ComplexImage MorletWavelet(double sigma_px, double direction_rad);

// The image, continued beyond its border by its outermost pixels, convolved with the wavelet.
ComplexImage Convolve(const cv::Mat1f& grey, const ComplexImage& wavelet);

}  // namespace symbench::detectors::cicconet
