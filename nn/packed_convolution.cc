#include "nn/packed_convolution.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "nn/winograd.h"

namespace symbench::nn {
namespace {

// Past this, the interleaved grids of a feature map are mostly smaller than one tile.
constexpr int kMaxWinogradDilation = 18;

// With fewer input channels one tap is too little work, and whole patches are gathered.
constexpr int kMinTapChannels = 32;

float* Reserve(ConvolutionScratch& scratch, size_t count) {
  if (scratch.size() < count) scratch = ConvolutionScratch(count);
  return scratch.data();
}

// The first output pixel of each tile along one side.
std::vector<int> TileStarts(int side, int dilation) {
  std::vector<int> starts;
  for (int start = 0; start < side; ++start) {
    if (start / dilation % kWinogradOutputs == 0) starts.push_back(start);
  }
  return starts;
}

// Along one side, a tile's last product serves only its last output, which may be off the map.
bool Needed(int product, int start, int dilation, int side) {
  return product < kWinogradInputs - 1 || start + (kWinogradOutputs - 1) * dilation < side;
}

// The pixels of a square tile, row by row from (top, left), with `outside` for those off the map.
template <int kSide, typename Value>
auto TilePixels(Value* map, const ConvolutionMaps& sizes, int channels, int top, int left,
                int dilation, Value* outside) {
  constexpr int kPixels = kSide * kSide;
  std::array<Value*, kPixels> pixels{};
  for (int i = 0; i < kPixels; ++i) {
    const int y = top + i / kSide * dilation;
    const int x = left + i % kSide * dilation;
    const bool inside = y >= 0 && y < sizes.height && x >= 0 && x < sizes.width;
    pixels[i] = inside ? map + (int64_t{y} * sizes.width + x) * channels : outside;
  }
  return pixels;
}

}  // namespace

PackedConvolution::PackedConvolution(const ConvolutionShape& shape, const float* kernel,
                                     const float* bias)
    : shape_(shape), bias_(bias, bias + shape.out_channels) {
  if (shape.size == 3 && shape.stride == 1 && shape.dilation <= kMaxWinogradDilation &&
      shape.in_channels % kWinogradChannels == 0 && shape.out_channels % kWinogradChannels == 0) {
    method_ = Method::kWinograd;
    PackWinograd(kernel);
  } else if (shape.size == 1 || shape.in_channels >= kMinTapChannels) {
    method_ = Method::kTaps;
    PackTaps(kernel);
  } else {
    method_ = Method::kPatches;
    PackPatches(kernel);
  }
}

void PackedConvolution::Run(const ConvolutionMaps& maps, ConvolutionScratch& scratch) const {
  switch (method_) {
    case Method::kWinograd:
      return RunWinograd(maps, scratch);
    case Method::kTaps:
      return RunTaps(maps);
    case Method::kPatches:
      return RunPatches(maps, scratch);
  }
}

const float* PackedConvolution::Source(const ConvolutionMaps& maps, int y, int x, int tap) const {
  y = y * shape_.stride + (tap / shape_.size - shape_.size / 2) * shape_.dilation;
  x = x * shape_.stride + (tap % shape_.size - shape_.size / 2) * shape_.dilation;
  if (y < 0 || y >= maps.height || x < 0 || x >= maps.width) return nullptr;
  return maps.input + (int64_t{y} * maps.width + x) * shape_.in_channels;
}

ProductTarget PackedConvolution::FinalTarget(const ConvolutionMaps& maps) const {
  return {
      .output = maps.output, .bias = bias_.data(), .shortcut = maps.shortcut, .relu = shape_.relu};
}

void PackedConvolution::PackWinograd(const float* kernel) {
  const int in = shape_.in_channels;
  for (int i = 0; i < kWinogradPlanes; ++i) matrices_.emplace_back(in, shape_.out_channels);
  // A few columns at a time, so that each cache line of a matrix is visited once.
  std::vector<float> transformed(size_t{kWinogradChannels} * in * kWinogradPlanes);
  for (int first = 0; first < shape_.out_channels; first += kWinogradChannels) {
    TransformKernels(kernel + int64_t{first} * in * 9, kWinogradChannels * in, transformed.data());
    for (int plane = 0; plane < kWinogradPlanes; ++plane) {
      for (int i = 0; i < kWinogradChannels; ++i) {
        matrices_[plane].SetColumn(first + i, &transformed[i * in * kWinogradPlanes + plane],
                                   kWinogradPlanes);
      }
    }
  }
}

void PackedConvolution::RunWinograd(const ConvolutionMaps& maps,
                                    ConvolutionScratch& scratch) const {
  const int in = shape_.in_channels;
  const int out = shape_.out_channels;
  const int dilation = shape_.dilation;
  const std::vector<int> tops = TileStarts(maps.height, dilation);
  const std::vector<int> lefts = TileStarts(maps.width, dilation);
  const int tiles = static_cast<int>(tops.size() * lefts.size());
  // Narrow layers keep a group of tiles in cache; wide ones must reuse their weights more.
  const int groups = hwy::DivCeil(tiles, in * out <= 128 * 128 ? 48 : 300);
  const int group = hwy::RoundUpTo(hwy::DivCeil(tiles, groups), PackedMatrix::kTileRows);
  // One more cache line keeps the planes out of each other's cache sets.
  const int64_t input_step = group * in + 16;
  const int64_t output_step = group * out + 16;
  float* inputs = Reserve(scratch, kWinogradPlanes * (input_step + output_step));
  float* products = inputs + kWinogradPlanes * input_step;
  const std::vector<float> zeros(in);
  const float none = -std::numeric_limits<float>::infinity();
  const float minimum = shape_.relu ? 0 : none;

  std::vector<RowPlaces> rows;
  for (int first = 0; first < tiles; first += group) {
    const int count = std::min(group, tiles - first);
    const auto top = [&](int i) { return tops[(first + i) / lefts.size()]; };
    const auto left = [&](int i) { return lefts[(first + i) % lefts.size()]; };
    for (int i = 0; i < count; ++i) {
      TransformInput(TilePixels<kWinogradInputs>(maps.input, maps, in, top(i) - dilation,
                                                 left(i) - dilation, dilation, zeros.data()),
                     in, inputs + i * in, input_step);
    }
    for (int plane = 0; plane < kWinogradPlanes; ++plane) {
      rows.clear();
      for (int i = 0; i < count; ++i) {
        if (Needed(plane / kWinogradInputs, top(i), dilation, maps.height) &&
            Needed(plane % kWinogradInputs, left(i), dilation, maps.width)) {
          rows.push_back({inputs + plane * input_step + i * in, i * out});
        }
      }
      matrices_[plane].Multiply(rows, {.output = products + plane * output_step});
    }
    for (int i = 0; i < count; ++i) {
      TransformOutput(products + i * out, output_step, out, bias_.data(),
                      maps.shortcut == nullptr ? minimum : none,
                      TilePixels<kWinogradOutputs, float>(maps.output, maps, out, top(i), left(i),
                                                          dilation, nullptr));
    }
  }
  if (maps.shortcut == nullptr) return;
  std::transform(maps.output, maps.output + int64_t{maps.height} * maps.width * out, maps.shortcut,
                 maps.output, [=](float a, float b) { return std::max(a + b, minimum); });
}

void PackedConvolution::PackTaps(const float* kernel) {
  const int taps = shape_.size * shape_.size;
  const int64_t pairs = int64_t{shape_.in_channels} * shape_.out_channels;
  for (int tap = 0; tap < taps; ++tap) {
    bool used = false;
    for (int64_t pair = 0; pair < pairs && !used; ++pair) used = kernel[pair * taps + tap] != 0;
    if (used && tap != taps / 2) taps_.push_back(tap);
  }
  taps_.push_back(taps / 2);
  for (const int tap : taps_) {
    PackedMatrix& matrix = matrices_.emplace_back(shape_.in_channels, shape_.out_channels);
    for (int out = 0; out < shape_.out_channels; ++out) {
      matrix.SetColumn(out, kernel + int64_t{out} * shape_.in_channels * taps + tap, taps);
    }
  }
}

void PackedConvolution::RunTaps(const ConvolutionMaps& maps) const {
  const int width = OutputSide(maps.width);
  const int64_t pixels = int64_t{OutputSide(maps.height)} * width;
  if (taps_.size() > 1) std::fill_n(maps.output, pixels * shape_.out_channels, 0.0F);
  std::vector<RowPlaces> rows;
  for (size_t i = 0; i < taps_.size(); ++i) {
    rows.clear();
    for (int pixel = 0; pixel < pixels; ++pixel) {
      const float* source = Source(maps, pixel / width, pixel % width, taps_[i]);
      if (source != nullptr) rows.push_back({source, int64_t{pixel} * shape_.out_channels});
    }
    // The centre tap reaches every pixel, so it can finish them.
    ProductTarget target =
        i + 1 == taps_.size() ? FinalTarget(maps) : ProductTarget{.output = maps.output};
    target.add_to_earlier = taps_.size() > 1;
    matrices_[i].Multiply(rows, target);
  }
}

void PackedConvolution::PackPatches(const float* kernel) {
  const int depth = shape_.in_channels * shape_.size * shape_.size;
  PackedMatrix& matrix = matrices_.emplace_back(depth, shape_.out_channels);
  for (int out = 0; out < shape_.out_channels; ++out)
    matrix.SetColumn(out, kernel + out * depth, 1);
}

void PackedConvolution::RunPatches(const ConvolutionMaps& maps, ConvolutionScratch& scratch) const {
  const int taps = shape_.size * shape_.size;
  const int depth = shape_.in_channels * taps;
  const int width = OutputSide(maps.width);
  float* patches = Reserve(scratch, static_cast<size_t>(width) * depth);
  std::vector<RowPlaces> rows(width);
  for (int y = 0; y < OutputSide(maps.height); ++y) {
    for (int tap = 0; tap < taps; ++tap) {
      for (int x = 0; x < width; ++x) {
        const float* source = Source(maps, y, x, tap);
        for (int c = 0; c < shape_.in_channels; ++c) {
          patches[x * depth + c * taps + tap] = source == nullptr ? 0 : source[c];
        }
      }
    }
    for (int x = 0; x < width; ++x) {
      rows[x] = {patches + x * depth, (int64_t{y} * width + x) * shape_.out_channels};
    }
    matrices_[0].Multiply(rows, FinalTarget(maps));
  }
}

}  // namespace symbench::nn
