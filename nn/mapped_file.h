// Large weights, read where they lie in the file and not copied into memory first.

#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "nn/tensor_file.h"

namespace symbench::nn {

// The result's `storage` keeps the file mapped.
absl::StatusOr<TensorFile> MapSafetensors(const std::filesystem::path& path);

}  // namespace symbench::nn
