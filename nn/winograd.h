// The three transforms of Winograd's F(4x4, 3x3) (Lavin and Gray, 2016), which makes 4x4 outputs
// of a 3x3 convolution from 36 products in place of 144.

#pragma once

#include <array>
#include <cstdint>

namespace symbench::nn {

inline constexpr int kWinogradOutputs = 4;  // Along one side.
inline constexpr int kWinogradInputs = 6;
inline constexpr int kWinogradPixels = kWinogradOutputs * kWinogradOutputs;
inline constexpr int kWinogradPlanes = kWinogradInputs * kWinogradInputs;

// Numbers of channels must be multiples of this.
inline constexpr int kWinogradChannels = 16;

// From 9 taps to 36 values, for each of `channels` kernels in turn.
void TransformKernels(const float* kernels, int channels, float* transformed);

// From the channels of a tile's 6x6 pixels, row by row, to 36 planes `plane_step` apart.
void TransformInput(const std::array<const float*, kWinogradPlanes>& pixels, int channels,
                    float* planes, int64_t plane_step);

// From 36 planes of products to the 4x4 pixels of a tile, as max(least, result + bias). Null
// pixels are skipped.
void TransformOutput(const float* planes, int64_t plane_step, int channels, const float* bias,
                     float minimum, const std::array<float*, kWinogradPixels>& pixels);

}  // namespace symbench::nn
