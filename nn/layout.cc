#include "nn/layout.h"

#include <cmath>
#include <stdexcept>
#include <utility>

#include "ATen/CPUGeneratorImpl.h"
#include "ATen/ops/einsum.h"
#include "ATen/ops/full.h"
#include "ATen/ops/linalg_qr.h"
#include "ATen/ops/zeros.h"
#include "c10/util/accumulate.h"

namespace symbench::nn {
namespace {

// The least side that survives five halvings.
constexpr int kTraceSidePx = 32;

class Tracer : public Layers {
 public:
  Layout Take() { return std::move(layout_); }

  Tensor Get(const std::string& name, const Parameter& parameter) override {
    layout_.parameters[name] = parameter;
    return at::zeros(parameter.shape);
  }

 private:
  Tensor Apply(const Tensor& x, const Conv& conv, const Tensor& /*shortcut*/) override {
    ConvLayout& layout = layout_.convs[conv.name] = {.conv = conv};
    DeclareKernel(static_cast<int>(x.size(1)), layout);
    if (conv.bias) {
      layout.bias = conv.name + ".bias";
      layout_.parameters[layout.bias] = {.shape = {conv.channels}, .mean = conv.start_bias};
    }
    if (!conv.norm.empty()) DeclareNorm(layout);
    const auto side = [&](int axis) { return (x.size(axis) - 1) / conv.stride + 1; };
    return at::zeros({x.size(0), conv.channels, side(2), side(3)});
  }

  void DeclareKernel(int in_channels, ConvLayout& layout) {
    const Conv& conv = layout.conv;
    if (conv.group == Group::kD8) {
      layout.kernel = conv.name + ".coefficients";
      layout_.parameters[layout.kernel] = layout.tying.emplace(in_channels, conv).coefficients();
      return;
    }
    layout.kernel = conv.name + (conv.group == Group::kNone ? ".weight" : ".filter");
    layout_.parameters[layout.kernel] = {
        .shape = {conv.channels, in_channels, conv.size, conv.size},
        .deviation = conv.start_gain * std::sqrt(2.0 / in_channels) / conv.size};
  }

  void DeclareNorm(ConvLayout& layout) {
    const bool by_field = layout.conv.group != Group::kNone;
    layout.norm = layout.conv.norm + (by_field ? ".batch_norm_[16]." : ".");
    layout.norm_channels = by_field ? kFieldChannels : 1;
    const Shape shape = {layout.conv.channels / layout.norm_channels};
    layout_.parameters[layout.norm + "weight"] = {.shape = shape, .mean = 1};
    layout_.parameters[layout.norm + "bias"] = {.shape = shape};
    layout_.parameters[layout.norm + "running_mean"] = {.shape = shape, .learned = false};
    layout_.parameters[layout.norm + "running_var"] = {.shape = shape, .mean = 1, .learned = false};
  }

  Layout layout_;
};

Tensor Start(const std::string& name, const Parameter& parameter, uint64_t seed) {
  Tensor values = at::full(parameter.shape, parameter.mean, at::kFloat);
  if (parameter.deviation == 0) return values;
  for (const unsigned char letter : name) seed = (seed ^ letter) * 0x100000001B3;  // FNV-1a.
  values.normal_(parameter.mean, parameter.deviation, at::detail::createCPUGenerator(seed));
  if (!parameter.orthonormal_rows) return values;
  return std::get<0>(at::linalg_qr(values.flatten(1).t()))
      .t()
      .reshape(parameter.shape)
      .contiguous();
}

}  // namespace

Layout LayoutOf(const Network& network, int input_channels) {
  Tracer tracer;
  network(tracer, at::zeros({1, input_channels, kTraceSidePx, kTraceSidePx}));
  return tracer.Take();
}

Tensor KernelOf(const ConvLayout& layout, const NamedTensors& weights) {
  const Tensor& stored = weights.at(layout.kernel);
  return layout.tying ? layout.tying->Expand(stored) : stored;
}

NamedTensors StartingWeights(const Layout& layout, uint64_t seed) {
  NamedTensors weights;
  for (const auto& [name, parameter] : layout.parameters) {
    weights[name] = Start(name, parameter, seed);
  }
  return weights;
}

NamedTensors MatchWeights(const Layout& layout, const NamedTensors& offered) {
  NamedTensors weights;
  for (const auto& [name, parameter] : layout.parameters) {
    const auto found = offered.find(name);
    const bool missing = found == offered.end();
    if (missing || found->second.sizes() != at::IntArrayRef(parameter.shape)) {
      throw std::invalid_argument(
          "tensor '" + name + "' " +
          (missing ? "is missing" : "has shape " + ShapeText(found->second.sizes())) +
          ", but the network needs it with shape " + ShapeText(parameter.shape));
    }
    const Tensor& copy = weights[name] = at::zeros(parameter.shape).copy_(found->second);
    if (!std::isfinite(copy.sum().item<double>())) {
      throw std::invalid_argument("tensor '" + name + "' holds NaN or infinity");
    }
  }
  return weights;
}

NamedTensors WithFilters(const Layout& layout, NamedTensors checkpoint) {
  for (const auto& [name, conv] : layout.convs) {
    const std::string prefix = name + "._basisexpansion.";
    const auto stored = checkpoint.lower_bound(prefix);
    if (conv.conv.group != Group::kD8Expanded || checkpoint.contains(conv.kernel) ||
        !checkpoint.contains(name + ".weights") || stored == checkpoint.end() ||
        !stored->first.starts_with(prefix)) {
      continue;
    }
    const Tensor& basis = stored->second;  // [function, output in field, input in field, tap].
    const Shape& shape = layout.parameters.at(conv.kernel).shape;
    const Tensor coefficients =
        checkpoint.at(name + ".weights").view({shape[0] / basis.size(1), -1, basis.size(0)});
    checkpoint[conv.kernel] = at::einsum("oib,buvt->ouivt", {coefficients, basis}).reshape(shape);
  }
  return checkpoint;
}

int64_t CountLearned(const Layout& layout) {
  int64_t count = 0;
  for (const auto& [name, parameter] : layout.parameters) {
    if (parameter.learned) count += c10::multiply_integers(parameter.shape);
  }
  return count;
}

std::string ShapeText(at::IntArrayRef shape) {
  return shape.empty() ? "scalar" : c10::Join("x", shape);
}

}  // namespace symbench::nn
