// One convolution with fixed weights, for float feature maps with channels last, on one core.
//
// It does fewer multiplications than the definition has. 3x3 kernels use winograd.h, dilated ones
// on each of their interleaved grids. Kernels dilated too widely for that are summed tap by tap,
// leaving out the taps that fall on padding or are zero: at dilation 36 on DeepLab's 53x53 grid,
// 70 % of them.

#pragma once

#include <vector>

#include "nn/packed_matrix.h"

namespace symbench::nn {

struct ConvolutionShape {
  int in_channels = 1;
  int out_channels = 1;
  int size = 1;  // Odd. The padding is dilation * (size / 2).
  int stride = 1;
  int dilation = 1;
  bool relu = false;
};

// One image's feature maps, each [y, x, channel].
struct ConvolutionMaps {
  const float* input = nullptr;
  int height = 0;
  int width = 0;
  const float* shortcut = nullptr;  // If not null, added to the output before the ReLU.
  float* output = nullptr;
};

// Working memory that one thread keeps from layer to layer.
using ConvolutionScratch = std::vector<float>;

class PackedConvolution {
 public:
  // Copies the kernel, [out, in, size, size], and the bias, [out].
  PackedConvolution(const ConvolutionShape& shape, const float* kernel, const float* bias);

  int OutputSide(int input_side) const { return (input_side - 1) / shape_.stride + 1; }

  void Run(const ConvolutionMaps& maps, ConvolutionScratch& scratch) const;

 private:
  enum class Method { kWinograd, kTaps, kPatches };

  void PackWinograd(const float* kernel);
  void PackTaps(const float* kernel);
  void PackPatches(const float* kernel);
  void RunWinograd(const ConvolutionMaps& maps, ConvolutionScratch& scratch) const;
  void RunTaps(const ConvolutionMaps& maps) const;
  void RunPatches(const ConvolutionMaps& maps, ConvolutionScratch& scratch) const;

  // The input pixel that a tap of an output pixel reads, or null in the padding.
  const float* Source(const ConvolutionMaps& maps, int y, int x, int tap) const;
  ProductTarget FinalTarget(const ConvolutionMaps& maps) const;

  ConvolutionShape shape_;
  Method method_;
  std::vector<float> bias_;
  std::vector<PackedMatrix> matrices_;  // Winograd's planes, the taps, or the one for patches.
  std::vector<int> taps_;               // Those that are not zero, with the centre last.
};

}  // namespace symbench::nn
