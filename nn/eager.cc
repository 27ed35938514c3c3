#include "nn/eager.h"

#include "ATen/CPUGeneratorImpl.h"
#include "ATen/ops/batch_norm.h"
#include "ATen/ops/conv2d.h"
#include "ATen/ops/empty_like.h"

namespace symbench::nn {

EagerLayers::EagerLayers(const Layout& layout, const NamedTensors& weights,
                         const EagerOptions& options)
    : layout_(layout), weights_(weights), arithmetic_(options.arithmetic) {
  if (options.training_seed) random_ = at::detail::createCPUGenerator(*options.training_seed);
}

Tensor EagerLayers::Get(const std::string& name, const Parameter& /*parameter*/) {
  return weights_.at(name);
}

Tensor EagerLayers::Dropout(const Tensor& x, double probability) {
  if (!random_ || probability == 0) return x;
  // Drawn on the CPU, so that a seed means the same on every device.
  const Tensor kept =
      at::empty_like(x, at::device(at::kCPU).dtype(at::kFloat)).uniform_(0, 1, random_);
  return x * kept.ge_(probability).div_(1 - probability).to(x.options());
}

Tensor EagerLayers::Apply(const Tensor& x, const Conv& conv, const Tensor& shortcut) {
  const ConvLayout& layout = layout_.convs.at(conv.name);
  const Tensor bias = conv.bias ? weights_.at(layout.bias).to(arithmetic_) : Tensor();
  Tensor y = at::conv2d(x.to(arithmetic_), KernelOf(layout, weights_).to(arithmetic_), bias,
                        conv.stride, conv.dilation * (conv.size / 2), conv.dilation);
  if (!conv.norm.empty()) y = Normalise(y, layout);
  if (shortcut.defined()) y = y + shortcut;
  // In place on a view, as a field's normalisation is, it would make the backward pass copy.
  if (conv.relu) y = y.is_view() ? y.relu() : y.relu_();
  return y;
}

Tensor EagerLayers::Normalise(const Tensor& x, const ConvLayout& layout) const {
  const auto normalise = [&](const Tensor& values) {
    const auto part = [&](const char* name) { return weights_.at(layout.norm + name); };
    return at::batch_norm(values, part("weight"), part("bias"), part("running_mean"),
                          part("running_var"), random_.has_value(), 0.1, kNormEpsilon, true);
  };
  if (layout.norm_channels == 1) return normalise(x);
  const Tensor pixels = x.permute({0, 2, 3, 1});
  const Tensor fields =
      pixels.reshape({-1, x.size(1) / layout.norm_channels, layout.norm_channels});
  return normalise(fields).view(pixels.sizes()).permute({0, 3, 1, 2});
}

}  // namespace symbench::nn
