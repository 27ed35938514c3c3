#include "detectors/networks/unet/network.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "ATen/ops/cat.h"
#include "ATen/ops/conv_transpose2d.h"
#include "ATen/ops/max_pool2d.h"
#include "ATen/ops/pixel_shuffle.h"
#include "ATen/ops/pixel_unshuffle.h"

namespace symbench::detectors::networks {
namespace {

using nn::Tensor;

constexpr int kPoolings = 4;

nn::Tensor Block(nn::Layers& layers, const std::string& name, int channels, nn::Tensor x) {
  for (const char* number : {"1", "2"}) {
    x = layers.Convolve(x, {.name = name + ".conv" + number,
                            .channels = channels,
                            .size = 3,
                            .norm = name + ".bn" + number,
                            .relu = true});
  }
  return x;
}

nn::Tensor Enlarge(nn::Layers& layers, const std::string& name, int channels, const nn::Tensor& x) {
  const nn::Tensor kernel = layers.Get(name + ".weight", {.shape = {x.size(1), channels, 2, 2},
                                                          .deviation = 1 / std::sqrt(x.size(1))});
  const nn::Tensor bias = layers.Get(name + ".bias", {.shape = {channels}});
  return at::conv_transpose2d(x, kernel.to(x.dtype()), bias.to(x.dtype()), 2);
}

}  // namespace

nn::Network UNet(const learning::Architecture& architecture) {
  return [architecture](nn::Layers& layers, nn::Tensor x) -> std::vector<nn::Tensor> {
    const auto width = [&](int level) {
      return std::min(architecture.width << level, architecture.max_width);
    };
    const int patch = architecture.patch_px;
    if (patch > 1) x = at::pixel_unshuffle(x, patch);
    std::vector<nn::Tensor> skips;
    for (int level = 0; level < kPoolings; ++level) {
      skips.push_back(Block(layers, "down" + std::to_string(level), width(level), x));
      x = at::max_pool2d(skips.back(), 2);
    }
    x = Block(layers, "bottom", width(kPoolings), x);
    for (int level = kPoolings - 1; level >= 0; --level) {
      const std::string name = "up" + std::to_string(level);
      x = at::cat({skips[level], Enlarge(layers, name + ".enlarge", width(level), x)}, 1);
      x = Block(layers, name, width(level), x);
    }
    // Axes are rare, so the map starts dark.
    x = layers.Convolve(x, {.name = "head",
                            .channels = patch * patch,
                            .bias = true,
                            .start_gain = 0.4,
                            .start_bias = -2});
    return {patch > 1 ? at::pixel_shuffle(x, patch) : x};
  };
}

}  // namespace symbench::detectors::networks
