// The safetensors format: a length, a JSON table of contents, and the values.

#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "nn/tensor_file.h"

namespace symbench::nn {

// The result points into `bytes`. A tensor that is cut off, or whose shape and length disagree,
// is named in the error.
absl::StatusOr<TensorFile> ParseSafetensors(std::string_view bytes);

// Tensors must have no strides. The same content always gives the same bytes.
std::string SerialiseSafetensors(const TensorFile& file);

}  // namespace symbench::nn
