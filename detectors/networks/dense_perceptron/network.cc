#include "detectors/networks/dense_perceptron/network.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "ATen/ops/max_pool2d.h"
#include "detectors/networks/deeplab.h"

namespace symbench::detectors::networks {
namespace {

using nn::Tensor;

nn::Tensor Head(nn::Layers& layers, const learning::Architecture& architecture, int number,
                nn::Tensor x) {
  const std::string name = "head" + std::to_string(number);
  const int width = 4 * architecture.head_width;
  const double dropout = 0.5 * architecture.dropout;
  // On a frozen backbone a head has few steps to learn in. It is therefore normalised, and its map
  // starts dark, since axes are rare.
  const bool frozen = architecture.frozen != learning::Frozen::kNone;
  const auto norm = [&](const char* layer) { return frozen ? name + layer : ""; };
  x = layers.Convolve(x, {.name = name + ".fc6",
                          .channels = width,
                          .size = 3,
                          .dilation = (number * architecture.atrous_rate + 1) / 2,
                          .norm = norm(".bn6"),
                          .bias = !frozen,
                          .relu = true});
  x = layers.Convolve(layers.Dropout(Refine(architecture, x), dropout), {.name = name + ".fc7",
                                                                         .channels = width,
                                                                         .norm = norm(".bn7"),
                                                                         .bias = !frozen,
                                                                         .relu = true});
  // As published, the last layer starts with deviation 0.01.
  return layers.Convolve(layers.Dropout(x, dropout),
                         {.name = name + ".fc8",
                          .bias = true,
                          .start_gain = frozen ? 0.3 : 0.01 * std::sqrt(width / 2.0),
                          .start_bias = frozen ? -0.5 : 0});
}

}  // namespace

std::vector<nn::Tensor> VggTrunk(nn::Layers& layers, const learning::Architecture& architecture,
                                 const std::string& prefix, nn::Tensor x) {
  std::vector<nn::Tensor> stages;
  int index = 0;  // timm counts each ReLU and pooling as a layer too.
  for (int stage = 0; stage < 5; ++stage, ++index) {
    const int width = std::min(architecture.width << std::min(stage, 3), architecture.max_width);
    for (int i = 0; i < (stage < 2 ? 2 : 3); ++i, index += 2) {
      x = layers.Convolve(x, {.name = prefix + "features." + std::to_string(index),
                              .channels = width,
                              .size = 3,
                              .dilation = stage == 4 ? 2 : 1,
                              .bias = true,
                              .relu = true});
    }
    stages.push_back(x);
    x = at::max_pool2d(x, 3, stage < 3 ? 2 : 1, 1);
  }
  stages.push_back(x);
  return stages;
}

nn::Network SymVgg(const learning::Architecture& architecture) {
  return [architecture](nn::Layers& layers, const nn::Tensor& input) -> std::vector<nn::Tensor> {
    const nn::Tensor features = architecture.frozen == learning::Frozen::kNone
                                    ? VggTrunk(layers, architecture, "backbone.", input).back()
                                    : Adapt(layers, 8 * architecture.head_width, input);
    nn::Tensor sum = Head(layers, architecture, 1, features);
    for (int number = 2; number <= 4; ++number)
      sum = sum + Head(layers, architecture, number, features);
    return {sum};
  };
}

}  // namespace symbench::detectors::networks
