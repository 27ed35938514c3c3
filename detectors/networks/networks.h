// Every network, by name. To add one, list it here and in recipe.cc.

#pragma once

#include "learning/architecture.h"
#include "nn/layers.h"
#include "nn/layout.h"

namespace symbench::detectors::networks {

// The network in the form that fits these weights, if there are any: EquiSym's come either as
// coefficients or, from its authors, as whole kernels.
nn::Network NetworkOf(const learning::Architecture& architecture,
                      const nn::NamedTensors& weights = {});

// Its tensors. With a frozen backbone, those are the ones above it.
nn::Layout LayoutOf(const learning::Architecture& architecture, const nn::Network& network);

// Whether the outermost cells are centred on the corner pixels, as after padded strides. Otherwise
// the cells tile the image.
bool HasCellsOnCorners(const learning::Architecture& architecture);

// A network's output at the size of an image, as floats.
nn::Tensor Upsample(const learning::Architecture& architecture, const nn::Tensor& output,
                    int height, int width);

}  // namespace symbench::detectors::networks
