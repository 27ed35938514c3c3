#include "nn/dinov2.h"

#include <stdexcept>
#include <string>

#include "ATen/ops/cat.h"
#include "ATen/ops/gelu.h"
#include "ATen/ops/layer_norm.h"
#include "ATen/ops/scaled_dot_product_attention.h"
#include "ATen/ops/upsample_bicubic2d.h"
#include "ATen/ops/zeros.h"

namespace symbench::nn {
namespace {

constexpr int kPatchPx = Dinov2::kPatchPx;
constexpr int kChannels = Dinov2::kChannels;
constexpr int kDinoHeads = 6;
constexpr int kTrainedGrid = 37;  // Patches along a side of the position embedding.

std::string BlockName(int block) { return "encoder.layer." + std::to_string(block) + "."; }

// Tokens are [token, channel]. A linear layer is a 1x1 convolution over one row of them.
Tensor Linear(Layers& layers, const Tensor& tokens, const std::string& name, int channels,
              const Tensor& shortcut = {}) {
  const auto as_map = [](const Tensor& x) {
    return x.defined() ? x.reshape({1, 1, x.size(0), x.size(1)}).permute({0, 3, 1, 2}) : x;
  };
  return layers
      .Convolve(as_map(tokens), {.name = name, .channels = channels, .bias = true},
                as_map(shortcut))
      .permute({0, 2, 3, 1})
      .reshape({-1, channels});
}

Tensor Normalise(Layers& layers, const Tensor& tokens, const std::string& name) {
  return at::layer_norm(tokens, kChannels, layers.Get(name + ".weight", {.shape = {kChannels}}),
                        layers.Get(name + ".bias", {.shape = {kChannels}}), 1e-6);
}

Tensor Block(Layers& layers, Tensor tokens, const std::string& name) {
  const Tensor parts =
      Linear(layers, Normalise(layers, tokens, name + "norm1"), name + "qkv", 3 * kChannels)
          .reshape({1, -1, 3, kDinoHeads, kChannels / kDinoHeads})
          .permute({2, 0, 3, 1, 4});
  const Tensor mixed = at::scaled_dot_product_attention(parts[0], parts[1], parts[2]);
  tokens = Linear(layers, mixed.transpose(1, 2).reshape({-1, kChannels}),
                  name + "attention.output.dense", kChannels, tokens);
  Tensor hidden =
      Linear(layers, Normalise(layers, tokens, name + "norm2"), name + "mlp.fc1", 4 * kChannels);
  return Linear(layers, at::gelu_(hidden), name + "mlp.fc2", kChannels, tokens);
}

Tensor Embed(Layers& layers, const Tensor& rgb) {
  const int64_t rows = rgb.size(0) / kPatchPx;
  const int64_t columns = rgb.size(1) / kPatchPx;
  const Tensor patches = rgb.reshape({rows, kPatchPx, columns, kPatchPx, 3})
                             .permute({0, 2, 4, 1, 3})
                             .reshape({rows * columns, -1});
  const Tensor positions =
      layers.Get("embeddings.position_embeddings",
                 {.shape = {1, 1 + kTrainedGrid * kTrainedGrid, kChannels}})[0];
  const Tensor grid = positions.slice(0, 1).view({1, kTrainedGrid, kTrainedGrid, kChannels});
  const Tensor places = at::upsample_bicubic2d(grid.permute({0, 3, 1, 2}), {rows, columns}, false)
                            .permute({0, 2, 3, 1})
                            .reshape({-1, kChannels});
  const Tensor summary = layers.Get("embeddings.cls_token", {.shape = {1, 1, kChannels}})[0];
  return at::cat(
      {summary + positions[0],
       Linear(layers, patches, "embeddings.patch_embeddings.projection", kChannels, places)});
}

// The three attention inputs become one layer, and each layer scale joins the layer before it.
NamedTensors Merged(NamedTensors tensors, int blocks) {
  const auto get = [&](const std::string& name) {
    if (!tensors.contains(name)) throw std::invalid_argument("tensor '" + name + "' is missing");
    return tensors[name];
  };
  for (int block = 0; block < blocks; ++block) {
    const std::string name = BlockName(block);
    for (const char* part : {".weight", ".bias"}) {
      const std::string attention = name + "attention.attention.";
      tensors[name + "qkv" + part] =
          at::cat({get(attention + "query" + part), get(attention + "key" + part),
                   get(attention + "value" + part)});
      for (const auto& [layer, scale] :
           {std::pair{"attention.output.dense", "layer_scale1.lambda1"},
            std::pair{"mlp.fc2", "layer_scale2.lambda1"}}) {
        tensors[name + layer + part] = (get(name + layer + part).t() * get(name + scale)).t();
      }
    }
  }
  for (auto& [name, tensor] : tensors) {
    if (name.ends_with(".weight") && tensor.dim() > 1)
      tensor = tensor.reshape({tensor.size(0), -1, 1, 1});
  }
  return tensors;
}

FoldedNetwork Prepare(const NamedTensors& published, int blocks, const FoldedOptions& options) {
  const Network network = [blocks](Layers& layers, const Tensor& rgb) -> std::vector<Tensor> {
    Tensor tokens = Embed(layers, rgb);
    for (int block = 0; block < blocks; ++block) tokens = Block(layers, tokens, BlockName(block));
    return {tokens.slice(0, 1).reshape({rgb.size(0) / kPatchPx, -1, kChannels})};
  };
  const Layout layout = LayoutOf([&](Layers& layers, const Tensor& /*input*/) {
    return network(layers, at::zeros({kPatchPx, kPatchPx, 3}));
  });
  return {network, layout, MatchWeights(layout, Merged(published, blocks)), options};
}

}  // namespace

Dinov2::Dinov2(const NamedTensors& published, int blocks, const FoldedOptions& options)
    : network_(Prepare(published, blocks, options)) {}

Tensor Dinov2::Run(const Tensor& rgb) const { return network_.Run(rgb)[0]; }

}  // namespace symbench::nn
