// Every network, by name. To add one, list it here and in recipe.cc.

#pragma once

#include "learning/architecture.h"
#include "nn/layers.h"

namespace symbench::detectors::networks {

// The network in the form that fits these weights, if there are any: EquiSym's come either as
// coefficients or, from its authors, as whole kernels.
nn::Network NetworkOf(const learning::Architecture& architecture,
                      const nn::NamedTensors& weights = {});

// A network's output at the size of an image, as floats. The networks with cells of 8 pixels
// put their outermost cells on the corner pixels.
nn::Tensor Upsample(const learning::Architecture& architecture, const nn::Tensor& output,
                    int height, int width);

}  // namespace symbench::detectors::networks
