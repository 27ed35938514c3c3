// The plain variant of EquiSym (Seo, Kim, Kwak and Cho, CVPR 2022), which PIX2PER's Table 2 calls
// ResNet-50: DeepLab v3 with one output.

#pragma once

#include "learning/architecture.h"
#include "nn/layers.h"

namespace symbench::detectors::networks {

// One logit for each cell of 8 pixels.
nn::Network PlainEquiSym(const learning::Architecture& architecture);

}  // namespace symbench::detectors::networks
