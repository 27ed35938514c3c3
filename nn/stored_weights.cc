#include "nn/stored_weights.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "ATen/ops/from_blob.h"
#include "nn/safetensors.h"

namespace symbench::nn {
namespace {

using Type = std::pair<std::string_view, at::ScalarType>;
constexpr std::array<Type, 4> kTypes = {
    {{"F16", at::kHalf}, {"BF16", at::kBFloat16}, {"F32", at::kFloat}, {"F64", at::kDouble}}};

Tensor View(const StoredTensor& stored, at::ScalarType type) {
  const size_t size = c10::elementSize(type);
  Tensor values = at::from_blob(const_cast<char*>(stored.bytes.data()),
                                static_cast<int64_t>(stored.bytes.size() / size), type);
  if (reinterpret_cast<uintptr_t>(stored.bytes.data()) % size != 0) {
    values = values.view(at::kByte).clone().view(type);
  }
  return stored.strides.empty()
             ? values.narrow(0, 0, c10::multiply_integers(stored.shape)).view(stored.shape)
             : values.as_strided(stored.shape, stored.strides);
}

}  // namespace

NamedTensors ViewTensors(const TensorFile& file) {
  NamedTensors tensors;
  for (const auto& [name, stored] : file.tensors) {
    const auto type = std::ranges::find(kTypes, stored.type, &Type::first);
    if (type == kTypes.end()) continue;
    try {
      tensors[name] = View(stored, type->second);
    } catch (const c10::Error&) {
      throw std::invalid_argument("tensor '" + name + "' of shape " + c10::Join("x", stored.shape) +
                                  " does not fit its " + std::to_string(stored.bytes.size()) +
                                  " bytes");
    }
  }
  return tensors;
}

std::string SaveTensors(const NamedTensors& tensors,
                        const std::map<std::string, std::string>& metadata) {
  TensorFile file = {.metadata = metadata};
  std::vector<Tensor> alive;
  for (const auto& [name, tensor] : tensors) {
    const Tensor& values = alive.emplace_back(tensor.detach().cpu().contiguous());
    const auto type = std::ranges::find(kTypes, values.scalar_type(), &Type::second);
    if (type == kTypes.end()) throw std::invalid_argument("tensor '" + name + "' holds no floats");
    file.tensors[name] = {
        .type = std::string(type->first),
        .shape = values.sizes().vec(),
        .bytes = {static_cast<const char*>(values.const_data_ptr()), values.nbytes()}};
  }
  return SerialiseSafetensors(file);
}

NamedTensors HalveKernels(NamedTensors weights) {
  for (auto& [name, tensor] : weights) {
    if (tensor.dim() > 1) tensor = tensor.to(at::kHalf);
  }
  return weights;
}

}  // namespace symbench::nn
