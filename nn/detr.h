// DETR, the object detector of Carion et al. (2020), with the tensor names of the transformers
// library.

#pragma once

#include "nn/resnet.h"
#include "nn/tensor.h"

namespace symbench::nn {

ResNet DetrBackbone();

// What each of the 100 queries finds.
struct DetrOutput {
  Tensor probabilities{};  // [query, class]; the last class is "no object".
  Tensor boxes{};          // [query, 4]: centre x and y, width and height, as shares of the input.
};

// `features` is the backbone's last stage for one image.
DetrOutput RunDetr(const NamedTensors& weights, const Tensor& features);

}  // namespace symbench::nn
