// LibTorch's tensor, without the rest of the library.
//
// Include this and one ATen/ops/ header for each function used: ATen/ATen.h and
// torch/torch.h cost a minute a file, which the build avoids with AT_PER_OPERATOR_HEADERS. Code
// that sees tensors reports failure as LibTorch does, by exception, so that it needs no other
// library; its caller turns that into a status.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ATen/TensorOperators.h"
#include "ATen/core/Tensor.h"

namespace symbench::nn {

// Feature maps have the shape [batch, channel, y, x], and lie in memory with channels last.
using Tensor = at::Tensor;
using Shape = std::vector<int64_t>;
using NamedTensors = std::map<std::string, Tensor>;

}  // namespace symbench::nn
