// Sym-VGG (Funk and Liu, "Beyond Planar Symmetry", ICCV 2017), which Michaelsen and Vujasinovic
// call the dense perceptron.
//
// This is a reconstruction, as DeepLab v2's dilated VGG-16 with four summed heads: 37,795,652
// parameters. The authors' Caffe weights do not load into it.

#pragma once

#include "learning/architecture.h"
#include "nn/layers.h"

namespace symbench::detectors::networks {

// One unbounded value for each cell of 8 pixels. The trunk has timm's names under "backbone.".
nn::Network SymVgg(const learning::Architecture& architecture);

}  // namespace symbench::detectors::networks
