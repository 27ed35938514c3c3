#include "nn/resnet.h"

#include <array>

#include "ATen/ops/max_pool2d.h"

namespace symbench::nn {
namespace {

ResNet ImageNetResNet(ResNet::Block block, const std::array<int, 4>& blocks) {
  ResNet resnet = {.block = block};
  for (int i = 0; i < 4; ++i) {
    resnet.stages.push_back(
        {.width = 64 << i, .stride = i == 0 ? 1 : 2, .dilations = std::vector<int>(blocks[i], 1)});
  }
  return resnet;
}

// `wide` is the block's first 3x3 convolution, which has its stride and dilation.
Tensor RunBlock(Layers& layers, const ResNet& resnet, const std::string& prefix, Conv wide,
                const Tensor& x) {
  const auto unit = [&](const char* number, Conv conv) {
    conv.name = prefix + "conv" + number;
    conv.norm = prefix + "bn" + number;
    conv.relu = true;
    conv.group = resnet.group;
    return conv;
  };
  const bool basic = resnet.block == ResNet::Block::kBasic;
  const int channels = basic ? wide.channels : 4 * wide.channels;
  Tensor shortcut = x;
  if (wide.stride != 1 || x.size(1) != channels) {
    shortcut = layers.Convolve(x, {.name = prefix + "downsample.0",
                                   .channels = channels,
                                   .stride = wide.stride,
                                   .norm = prefix + "downsample.1",
                                   .group = resnet.group});
  }
  if (basic) {
    const Tensor y = layers.Convolve(x, unit("1", wide));
    wide.stride = 1;
    return layers.Convolve(y, unit("2", wide), shortcut);
  }
  Tensor y = layers.Convolve(x, unit("1", {.channels = wide.channels}));
  y = layers.Convolve(y, unit("2", wide));
  return layers.Convolve(y, unit("3", {.channels = channels}), shortcut);
}

}  // namespace

ResNet ResNet18() { return ImageNetResNet(ResNet::Block::kBasic, {2, 2, 2, 2}); }
ResNet ResNet50() { return ImageNetResNet(ResNet::Block::kBottleneck, {3, 4, 6, 3}); }

std::vector<Tensor> RunResNet(Layers& layers, const ResNet& resnet, const Tensor& input) {
  Tensor x = layers.Convolve(input, {.name = resnet.prefix + "conv1",
                                     .channels = resnet.stem_width,
                                     .size = 7,
                                     .stride = 2,
                                     .norm = resnet.prefix + "bn1",
                                     .relu = true,
                                     .group = resnet.group});
  x = at::max_pool2d(x, 3, 2, 1);
  std::vector<Tensor> outputs;
  for (const ResNetStage& stage : resnet.stages) {
    const std::string prefix = resnet.prefix + "layer" + std::to_string(outputs.size() + 1) + ".";
    for (size_t i = 0; i < stage.dilations.size(); ++i) {
      x = RunBlock(layers, resnet, prefix + std::to_string(i) + ".",
                   {.channels = stage.width,
                    .size = 3,
                    .stride = i == 0 ? stage.stride : 1,
                    .dilation = stage.dilations[i]},
                   x);
    }
    outputs.push_back(x);
  }
  return outputs;
}

}  // namespace symbench::nn
