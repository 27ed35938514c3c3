// From the tensors of a file to LibTorch's, and back.

#pragma once

#include <map>
#include <string>

#include "nn/tensor.h"
#include "nn/tensor_file.h"

namespace symbench::nn {

// Read-only views of the file's floating-point tensors; others, such as counters, are left out.
NamedTensors ViewTensors(const TensorFile& file);

// A safetensors file. Each tensor keeps its type.
std::string SaveTensors(const NamedTensors& tensors,
                        const std::map<std::string, std::string>& metadata = {});

// Kernels as float16. Vectors stay as they are: they are small, and a variance may not fit.
NamedTensors HalveKernels(NamedTensors weights);

}  // namespace symbench::nn
