// Residual networks (He et al., 2016), with the tensor names of torchvision and timm.

#pragma once

#include <string>
#include <vector>

#include "nn/layers.h"

namespace symbench::nn {

struct ResNetStage {
  int width = 64;                   // Inside a block. A bottleneck gives four times as many.
  int stride = 1;                   // Of the first block.
  std::vector<int> dilations = {};  // One for each block.
};

struct ResNet {
  enum class Block { kBasic, kBottleneck };

  std::string prefix{};  // Of every name, such as "backbone.".
  Block block = Block::kBottleneck;
  int stem_width = 64;
  std::vector<ResNetStage> stages{};
  Group group = Group::kNone;
};

// The ImageNet networks, whose four stages have strides 4, 8, 16 and 32.
ResNet ResNet18();
ResNet ResNet50();

// The output of each stage.
std::vector<Tensor> RunResNet(Layers& layers, const ResNet& resnet, const Tensor& input);

}  // namespace symbench::nn
