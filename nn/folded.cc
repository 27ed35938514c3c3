#include "nn/folded.h"

#include <algorithm>
#include <utility>

#include "ATen/ops/conv2d.h"
#include "ATen/ops/empty.h"
#include "ATen/ops/zeros.h"
#include "c10/core/GradMode.h"

namespace symbench::nn {
namespace {

constexpr auto kChannelsLast = at::MemoryFormat::ChannelsLast;

// The kernel and bias of one convolution that does what a convolution and its norm do.
std::pair<Tensor, Tensor> Fold(const ConvLayout& layout, const NamedTensors& weights) {
  const Tensor kernel = KernelOf(layout, weights).cpu();
  const Tensor bias =
      layout.bias.empty() ? at::zeros(kernel.size(0)) : weights.at(layout.bias).cpu();
  if (layout.norm.empty()) return {kernel, bias};
  const auto part = [&](const char* name) {
    return weights.at(layout.norm + name).cpu().repeat_interleave(layout.norm_channels);
  };
  const Tensor scale = part("weight") / (part("running_var") + kNormEpsilon).sqrt();
  return {kernel * scale.view({-1, 1, 1, 1}), (bias - part("running_mean")) * scale + part("bias")};
}

}  // namespace

class FoldedNetwork::Pass : public Layers {
 public:
  explicit Pass(const FoldedNetwork& network) : network_(network) {}

  Tensor Get(const std::string& name, const Parameter& /*parameter*/) override {
    return network_.others_.at(name);
  }

 private:
  Tensor Apply(const Tensor& x, const Conv& conv, const Tensor& shortcut) override {
    const FoldedConv& folded = network_.convs_.at(conv.name);
    if (folded.packed) return ApplyPacked(*folded.packed, x, conv, shortcut);
    Tensor y = at::conv2d(x.to(folded.kernel.scalar_type()), folded.kernel, folded.bias,
                          conv.stride, conv.dilation * (conv.size / 2), conv.dilation);
    if (shortcut.defined()) y += shortcut;
    return conv.relu ? y.relu_() : y;
  }

  Tensor ApplyPacked(const PackedConvolution& packed, const Tensor& x, const Conv& conv,
                     const Tensor& shortcut) {
    const int height = static_cast<int>(x.size(2));
    const int width = static_cast<int>(x.size(3));
    const Tensor input = x.contiguous(kChannelsLast);
    const Tensor added = shortcut.defined() ? shortcut.contiguous(kChannelsLast) : shortcut;
    Tensor y =
        Allocate({x.size(0), packed.OutputSide(height), packed.OutputSide(width), conv.channels})
            .permute({0, 3, 1, 2});
    for (int64_t i = 0; i < x.size(0); ++i) {
      packed.Run({.input = input[i].const_data_ptr<float>(),
                  .height = height,
                  .width = width,
                  .shortcut = added.defined() ? added[i].const_data_ptr<float>() : nullptr,
                  .output = y[i].mutable_data_ptr<float>()},
                 scratch_);
    }
    return y;
  }

  // Reuses the memory of feature maps that the network has let go, since fresh pages from the
  // system cost as much as a narrow convolution.
  Tensor Allocate(at::IntArrayRef shape) {
    const int64_t count = c10::multiply_integers(shape);
    const auto spare = std::ranges::find_if(buffers_, [&](const Tensor& buffer) {
      return buffer.storage().use_count() == 1 && buffer.numel() >= count;
    });
    const Tensor buffer =
        spare != buffers_.end() ? *spare : buffers_.emplace_back(at::empty(count));
    return buffer.narrow(0, 0, count).view(shape);
  }

  const FoldedNetwork& network_;
  std::vector<Tensor> buffers_;
  ConvolutionScratch scratch_;
};

FoldedNetwork::FoldedNetwork(Network network, const Layout& layout, const NamedTensors& weights,
                             const FoldedOptions& options)
    : network_(std::move(network)), device_(options.device), others_(weights) {
  const c10::NoGradGuard no_gradients;
  for (const auto& [name, conv_layout] : layout.convs) {
    const auto [kernel, bias] = Fold(conv_layout, weights);
    others_.erase(conv_layout.kernel);
    if (options.arithmetic != at::kFloat || !device_.is_cpu()) {
      convs_[name] = {.kernel = kernel.to(device_, options.arithmetic).contiguous(kChannelsLast),
                      .bias = bias.to(device_, options.arithmetic)};
      continue;
    }
    const Conv& conv = conv_layout.conv;
    convs_[name].packed = std::make_unique<PackedConvolution>(
        ConvolutionShape{.in_channels = static_cast<int>(kernel.size(1)),
                         .out_channels = conv.channels,
                         .size = conv.size,
                         .stride = conv.stride,
                         .dilation = conv.dilation,
                         .relu = conv.relu},
        kernel.contiguous().const_data_ptr<float>(), bias.contiguous().const_data_ptr<float>());
  }
  for (auto& [name, tensor] : others_) tensor = tensor.to(device_).clone();
}

std::vector<Tensor> FoldedNetwork::Run(const Tensor& input) const {
  std::vector<Tensor> outputs;
  WithLayers([&](Layers& layers) { outputs = network_(layers, input.to(device_)); });
  return outputs;
}

void FoldedNetwork::WithLayers(const std::function<void(Layers&)>& body) const {
  const c10::NoGradGuard no_gradients;
  Pass pass(*this);
  body(pass);
}

}  // namespace symbench::nn
