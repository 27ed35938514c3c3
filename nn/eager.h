// Layers as LibTorch's own operators, one after another: on any device, and with gradients.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ATen/core/Generator.h"
#include "nn/layout.h"

namespace symbench::nn {

struct EagerOptions {
  // If set, the layers train: they normalise by the batch's statistics, move the running ones
  // toward those, and drop features as this seed says.
  std::optional<uint64_t> training_seed{};
  at::ScalarType arithmetic = at::kFloat;  // Of convolutions. The weights stay float.
};

class EagerLayers : public Layers {
 public:
  // The layout and the weights must outlive it.
  EagerLayers(const Layout& layout, const NamedTensors& weights, const EagerOptions& options = {});

  Tensor Get(const std::string& name, const Parameter& parameter) override;
  Tensor Dropout(const Tensor& x, double probability) override;

 private:
  Tensor Apply(const Tensor& x, const Conv& conv, const Tensor& shortcut) override;
  Tensor Normalise(const Tensor& x, const ConvLayout& layout) const;

  const Layout& layout_;
  const NamedTensors& weights_;
  at::ScalarType arithmetic_;
  std::optional<at::Generator> random_;  // Present in training.
};

}  // namespace symbench::nn
