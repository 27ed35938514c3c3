#include "nn/detr.h"

#include <numbers>
#include <string>

#include "ATen/ops/arange.h"
#include "ATen/ops/cat.h"
#include "ATen/ops/layer_norm.h"
#include "ATen/ops/linear.h"
#include "ATen/ops/pow.h"
#include "ATen/ops/scaled_dot_product_attention.h"
#include "ATen/ops/stack.h"
#include "ATen/ops/zeros_like.h"

namespace symbench::nn {
namespace {

constexpr int kWidth = 256;
constexpr int kDetrHeads = 8;
constexpr int kLayers = 6;

// [place, kWidth / 2]: sines and cosines of the places along one side.
Tensor SideCode(int64_t places) {
  const Tensor turns = at::arange(1, places + 1, at::kFloat) * (2 * std::numbers::pi / places);
  const Tensor periods = at::pow(10000, at::arange(kWidth / 4, at::kFloat) / (kWidth / 4.0));
  const Tensor angles = turns.unsqueeze(1) / periods;
  return at::stack({angles.sin(), angles.cos()}, 2).flatten(1);
}

Tensor PlaceCode(int64_t height, int64_t width) {
  return at::cat({SideCode(height).unsqueeze(1).expand({-1, width, -1}),
                  SideCode(width).unsqueeze(0).expand({height, -1, -1})},
                 2)
      .flatten(0, 1);
}

// The tensors under one prefix. Each method takes and gives [token, channel].
struct Part {
  const NamedTensors& weights;
  std::string prefix;

  Tensor Linear(const std::string& name, const Tensor& x) const {
    return at::linear(x, weights.at(prefix + name + ".weight").flatten(1),
                      weights.at(prefix + name + ".bias"));
  }

  Tensor Norm(const std::string& name, const Tensor& x) const {
    return at::layer_norm(x, {kWidth}, weights.at(prefix + name + ".weight"),
                          weights.at(prefix + name + ".bias"));
  }

  // The codes of place are added to queries and keys, and not to values.
  Tensor Attend(const std::string& name, const Tensor& x, const Tensor& x_code,
                const Tensor& source, const Tensor& source_code) const {
    const auto heads = [&](const char* part, const Tensor& tokens) {
      return Linear(name + part, tokens)
          .view({1, -1, kDetrHeads, kWidth / kDetrHeads})
          .transpose(1, 2);
    };
    const Tensor mixed = at::scaled_dot_product_attention(heads(".q_proj", x + x_code),
                                                          heads(".k_proj", source + source_code),
                                                          heads(".v_proj", source));
    return Norm(name + "_layer_norm",
                x + Linear(name + ".out_proj", mixed.transpose(1, 2).reshape({-1, kWidth})));
  }

  Tensor FeedForward(const Tensor& x) const {
    return Norm("final_layer_norm", x + Linear("fc2", Linear("fc1", x).relu_()));
  }
};

}  // namespace

ResNet DetrBackbone() {
  ResNet resnet = ResNet50();
  resnet.prefix = "model.backbone.conv_encoder.model.";
  return resnet;
}

DetrOutput RunDetr(const NamedTensors& weights, const Tensor& features) {
  const Part top{weights, ""};
  const Tensor places = PlaceCode(features.size(2), features.size(3));
  Tensor memory =
      top.Linear("model.input_projection", features[0].permute({1, 2, 0}).flatten(0, 1));
  for (int i = 0; i < kLayers; ++i) {
    const Part layer{weights, "model.encoder.layers." + std::to_string(i) + "."};
    memory = layer.FeedForward(layer.Attend("self_attn", memory, places, memory, places));
  }
  const Tensor& queries = weights.at("model.query_position_embeddings.weight");
  Tensor x = at::zeros_like(queries);
  for (int i = 0; i < kLayers; ++i) {
    const Part layer{weights, "model.decoder.layers." + std::to_string(i) + "."};
    x = layer.Attend("self_attn", x, queries, x, queries);
    x = layer.FeedForward(layer.Attend("encoder_attn", x, queries, memory, places));
  }
  x = top.Norm("model.decoder.layernorm", x);
  Tensor boxes = top.Linear("bbox_predictor.layers.0", x).relu_();
  boxes = top.Linear("bbox_predictor.layers.1", boxes).relu_();
  return {top.Linear("class_labels_classifier", x).softmax(1),
          top.Linear("bbox_predictor.layers.2", boxes).sigmoid_()};
}

}  // namespace symbench::nn
