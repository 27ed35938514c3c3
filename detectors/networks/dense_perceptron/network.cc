#include "detectors/networks/dense_perceptron/network.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "ATen/ops/max_pool2d.h"

namespace symbench::detectors::networks {
namespace {

using nn::Tensor;

nn::Tensor Trunk(nn::Layers& layers, const learning::Architecture& architecture, nn::Tensor x) {
  int index = 0;  // timm counts each ReLU and pooling as a layer too.
  for (int stage = 0; stage < 5; ++stage, ++index) {
    const int width = std::min(architecture.width << std::min(stage, 3), architecture.max_width);
    for (int i = 0; i < (stage < 2 ? 2 : 3); ++i, index += 2) {
      x = layers.Convolve(x, {.name = "backbone.features." + std::to_string(index),
                              .channels = width,
                              .size = 3,
                              .dilation = stage == 4 ? 2 : 1,
                              .bias = true,
                              .relu = true});
    }
    x = at::max_pool2d(x, 3, stage < 3 ? 2 : 1, 1);
  }
  return x;
}

nn::Tensor Head(nn::Layers& layers, const learning::Architecture& architecture, int number,
                nn::Tensor x) {
  const std::string name = "head" + std::to_string(number);
  const int width = 4 * architecture.head_width;
  const double dropout = 0.5 * architecture.dropout;
  x = layers.Convolve(x, {.name = name + ".fc6",
                          .channels = width,
                          .size = 3,
                          .dilation = (number * architecture.atrous_rate + 1) / 2,
                          .bias = true,
                          .relu = true});
  x = layers.Convolve(layers.Dropout(x, dropout),
                      {.name = name + ".fc7", .channels = width, .bias = true, .relu = true});
  // The last layer starts with deviation 0.01.
  return layers.Convolve(
      layers.Dropout(x, dropout),
      {.name = name + ".fc8", .bias = true, .start_gain = 0.01 * std::sqrt(width / 2.0)});
}

}  // namespace

nn::Network SymVgg(const learning::Architecture& architecture) {
  return [architecture](nn::Layers& layers, const nn::Tensor& input) -> std::vector<nn::Tensor> {
    const nn::Tensor features = Trunk(layers, architecture, input);
    nn::Tensor sum = Head(layers, architecture, 1, features);
    for (int number = 2; number <= 4; ++number)
      sum = sum + Head(layers, architecture, number, features);
    return {sum};
  };
}

}  // namespace symbench::detectors::networks
