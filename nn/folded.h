// A network made ready for inference on a CPU core.
//
// Each normalisation is folded into the kernel before it, each kernel is packed once for
// packed_convolution.h, and bias, shortcut and ReLU are applied as a result is stored.

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "nn/layout.h"
#include "nn/packed_convolution.h"

namespace symbench::nn {

// With bfloat16 or on a GPU, LibTorch's convolution runs on the folded kernels.
struct FoldedOptions {
  at::ScalarType arithmetic = at::kFloat;
  at::Device device = at::kCPU;
};

class FoldedNetwork {
 public:
  // It keeps no reference to the weights.
  FoldedNetwork(Network network, const Layout& layout, const NamedTensors& weights,
                const FoldedOptions& options = {});

  // The network's outputs, on its device. May be called from several threads at once.
  std::vector<Tensor> Run(const Tensor& input) const;

  // Calls `body` with the layers, for a network of several inputs or one that runs many times.
  void WithLayers(const std::function<void(Layers&)>& body) const;

 private:
  class Pass;

  struct FoldedConv {
    std::unique_ptr<const PackedConvolution> packed{};
    Tensor kernel{};  // These two are set where `packed` is not.
    Tensor bias{};
  };

  Network network_;
  at::Device device_;
  std::map<std::string, FoldedConv> convs_;
  NamedTensors others_;
};

}  // namespace symbench::nn
