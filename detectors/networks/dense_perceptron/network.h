// Sym-VGG (Funk and Liu, "Beyond Planar Symmetry", ICCV 2017), which Michaelsen and Vujasinovic
// call the dense perceptron.
//
// This is a reconstruction, as DeepLab v2's dilated VGG-16 with four summed heads: 37,795,652
// parameters. The authors' Caffe weights do not load into it.

#pragma once

#include "learning/architecture.h"
#include "nn/layers.h"

namespace symbench::detectors::networks {

// VGG-16's convolutions, with timm's names after `prefix`. A cell is 8 pixels.
// Gives the last convolution of each of the five stages, and then the last pooling.
std::vector<nn::Tensor> VggTrunk(nn::Layers& layers, const learning::Architecture& architecture,
                                 const std::string& prefix, nn::Tensor x);

// One unbounded value for each cell of 8 pixels. The trunk has timm's names under "backbone.".
nn::Network SymVgg(const learning::Architecture& architecture);

}  // namespace symbench::detectors::networks
