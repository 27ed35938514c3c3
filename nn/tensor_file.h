// A file of named tensors, as views of its bytes. Reading one needs no LibTorch.

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace symbench::nn {

struct StoredTensor {
  std::string type{};  // As safetensors names it: "F16", "BF16", "F32", "F64", "I64" and so on.
  std::vector<int64_t> shape{};
  std::string_view bytes{};        // Little-endian.
  std::vector<int64_t> strides{};  // In values. Empty means row by row, without gaps.
};

struct TensorFile {
  std::map<std::string, StoredTensor> tensors{};
  std::map<std::string, std::string> metadata{};
  std::shared_ptr<const void> storage{};  // Keeps the bytes alive, unless the caller does.
};

}  // namespace symbench::nn
