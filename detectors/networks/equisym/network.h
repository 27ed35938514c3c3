// EquiSym (Seo, Kim, Kwak and Cho, "Reflection and Rotation Symmetry Detection via Equivariant
// Learning", CVPR 2022): DeepLab v3 made of D8 group convolutions.
//
// On sides of 8n + 1 pixels, mirroring the input or giving it a quarter turn does the same to the
// output. The strides spoil that at other sizes, and the pixel grid at 45 degrees.

#pragma once

#include "learning/architecture.h"
#include "nn/layers.h"

namespace symbench::detectors::networks {

// For each cell of 8 pixels, one logit, and then the auxiliary logits: background and 8
// orientations, or background and 21 classes of order. These are invariant scalars, so they do not
// tell an axis's orientation. `group` is kD8 to train, and kD8Expanded for the authors' weights.
nn::Network EquiSym(const learning::Architecture& architecture, nn::Group group);

}  // namespace symbench::detectors::networks
