// The plain variant of EquiSym (Seo, Kim, Kwak and Cho, CVPR 2022), which PIX2PER's Table 2 calls
// ResNet-50: DeepLab v3 with one output.

#pragma once

#include "detectors/neural/architecture.h"
#include "nn/layers.h"

namespace symbench {

// One logit for each cell of 8 pixels.
nn::Network PlainEquiSym(const Architecture& architecture);

}  // namespace symbench
