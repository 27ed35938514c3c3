// The parts of DeepLab v3 (Chen et al., 2017) that PMCNet and both variants of EquiSym share. Names
// are those of their authors' checkpoints.

#pragma once

#include <array>

#include "learning/architecture.h"
#include "nn/layers.h"

namespace symbench::detectors::networks {

struct Encoder {
  int layer3_blocks = 6;  // 23 makes it ResNet-101.
  std::array<int, 3> layer4_dilations = {4, 8, 16};
  nn::Group group = nn::Group::kNone;
};

// The first layer above a frozen backbone, which narrows and normalises its features.
nn::Tensor Adapt(nn::Layers& layers, int channels, const nn::Tensor& features);

// A dilated ResNet and its atrous pyramid. A side of n pixels gives (n - 1) / 8 + 1 cells. With a
// frozen backbone, the input is its features, and their grid is kept.
nn::Tensor Encode(nn::Layers& layers, const learning::Architecture& architecture,
                  const Encoder& encoder, const nn::Tensor& input);

// The features on the decoder's grid.
nn::Tensor Refine(const learning::Architecture& architecture, const nn::Tensor& features);

// Two 3x3 convolutions with dropout, then one logit for each cell.
nn::Tensor Decode(nn::Layers& layers, const learning::Architecture& architecture,
                  const nn::Tensor& features);

}  // namespace symbench::detectors::networks
