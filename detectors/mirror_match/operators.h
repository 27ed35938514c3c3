// The loops of kernels.h as tensor operators with gradients. They run on the CPU, wherever their
// input lies. Feature maps are [batch, channel, y, x], with a multiple of kLanes channels.

#pragma once

#include "detectors/mirror_match/kernels.h"
#include "nn/tensor.h"

namespace symbench::detectors::mirror_match {

nn::Tensor Correlated(const nn::Tensor& features, const Mirroring& mirroring);

// Of a batch of one.
nn::Tensor Resampled(const nn::Tensor& features, const Resampling& resampling);

}  // namespace symbench::detectors::mirror_match
