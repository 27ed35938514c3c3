#include "detectors/mirror_match/network.h"

#include <string>

#include "ATen/ops/amax.h"
#include "ATen/ops/avg_pool2d.h"
#include "ATen/ops/cat.h"
#include "ATen/ops/empty.h"
#include "ATen/ops/ones.h"
#include "ATen/ops/upsample_bilinear2d.h"
#include "detectors/mirror_match/evidence.h"
#include "detectors/mirror_match/operators.h"
#include "detectors/neural/torch_bridge.h"
#include "nn/dinov2.h"

namespace symbench::mirror_match {
namespace {

using nn::Layers, nn::Tensor;

constexpr int kWidth = 32;
constexpr int kTokenChannels = nn::Dinov2::kChannels;

// The slots of the learned features. A quarter of them are odd.
int SlotsOf(const Design& design) { return design.blocks > 0 ? 8 : 4; }

Tensor Block(Layers& layers, const Tensor& x, const std::string& name, int channels, int size = 3,
             int stride = 1, const Tensor& shortcut = {}) {
  return layers.Convolve(x,
                         {.name = name,
                          .channels = channels,
                          .size = size,
                          .stride = stride,
                          .norm = name + ".norm",
                          .relu = true},
                         shortcut);
}

Tensor Mix(Layers& layers, const Tensor& x, const std::string& name, int channels,
           const Tensor& shortcut = {}, double gain = 0.4) {
  return layers.Convolve(x, {.name = name, .channels = channels, .bias = true, .start_gain = gain},
                         shortcut);
}

Tensor Enlarged(const Tensor& x, const Tensor& like) {
  return at::upsample_bilinear2d(x, {like.size(2), like.size(3)}, false);
}

// In training, 0 for a dropped channel and more than 1 for the others; else all 1.
Tensor KeptChannels(Layers& layers, const Tensor& x, double dropout) {
  return layers.Dropout(at::ones({x.size(0), x.size(1), 1, 1}, x.options()), dropout);
}

// The agreement of features in which each lane has been scaled to a length under 1.
Tensor LearnedAgreement(const Tensor& features, int slots) {
  const Tensor lanes = features.permute({0, 2, 3, 1}).unflatten(3, {slots, kLanes});
  const Tensor unit = lanes * ((lanes * lanes).sum(3, true) + 0.3).rsqrt();
  return Correlated(unit.flatten(3).permute({0, 3, 1, 2}),
                    {.edges = {1, 2, 3, 5, 7, 10, 14, 21, 33},
                     .odd_slots = slots / 4,
                     .signs = {-1, -1, -1, -1, -1, -1, -1, -1}});
}

Tensor TokensIn(std::span<const Glance> glances) {
  std::vector<Tensor> views;
  for (const auto& [look, projected, window] : glances) {
    const GridShape source = {look->tokens.rows, look->tokens.cols,
                              static_cast<int>(projected.size(1) / kLanes)};
    const cv::Size cells(window.cells().width / 2, window.cells().height);
    views.push_back(Resampled(projected, ResamplingOf(window, cells, look->size, source)));
  }
  return views.size() == 1 ? views[0] : at::cat(views);
}

// At half the fine features' width: what things look like, and how well they match.
Tensor Describe(Layers& layers, const Design& design, const Tensor& fine,
                std::span<const Glance> glances) {
  const int matched = SlotsOf(design) * kLanes;
  Tensor features = Block(layers, at::avg_pool2d(fine, {1, 2}), "describe", kWidth);
  Tensor embedding = Mix(layers, features, "embed", matched, {}, design.blocks > 0 ? 0.12 : 0.4);
  if (design.blocks > 0) {
    const std::vector<Tensor> parts = TokensIn(glances).split_with_sizes({matched, kWidth}, 1);
    embedding = embedding + parts[0];
    features = layers.Convolve(
        parts[1], {.name = "tokens.describe", .channels = kWidth, .norm = "tokens.describe.norm"},
        features);
  }
  if (design.matching == Matching::kNone || design.matching == Matching::kCues)
    return features.relu();
  return Block(layers, LearnedAgreement(embedding, SlotsOf(design)), "agree", kWidth, 1, 1,
               features);
}

// Brings in the surroundings, up to the whole window, since people mark only its best axes.
Tensor WithContext(Layers& layers, const Tensor& x) {
  const Tensor near = Block(layers, x, "near", kWidth);
  const Tensor middle = Block(layers, Block(layers, near, "middle.down", 48, 3, 2), "middle", 48);
  const Tensor far = Block(layers, Block(layers, middle, "far.down", 64, 3, 2), "far", 64);
  const Tensor whole = Mix(layers, at::amax(far, {2, 3}, true), "whole", 64, {}, 0.12);
  const Tensor from_far = Enlarged(Mix(layers, far + whole, "far.up", 48), middle);
  const Tensor merged = Block(layers, middle + from_far, "middle.merge", 48);
  return Block(layers, near + Enlarged(Mix(layers, merged, "middle.up", kWidth), near),
               "near.merge", kWidth);
}

}  // namespace

Tensor Project(Layers& layers, const Design& design, const Look& look, at::Device device) {
  if (design.blocks == 0) return {};
  const Tensor tokens = ViewOf(look.tokens).to(device).unsqueeze(0).permute({0, 3, 1, 2});
  const auto statistic = [&](const char* name) {
    return layers.Get(name, {.shape = {kTokenChannels}, .mean = 1, .learned = false})
        .view({1, -1, 1, 1});
  };
  // So few pictures would be learned by heart, unless each showing drops and shifts channels.
  const Tensor kept = KeptChannels(layers, tokens, design.token_dropout);
  const Tensor noise = design.token_noise * (KeptChannels(layers, tokens, 0.5) - 1);
  const Tensor scale = kept / statistic(kTokenDeviation);
  const Tensor standard = (kept * noise - scale * statistic(kTokenMean)).addcmul(tokens, scale);
  return layers.Convolve(
      standard,
      {.name = "tokens.project", .channels = SlotsOf(design) * kLanes + kWidth, .start_gain = 0.7});
}

Tensor RunHead(Layers& layers, const Design& design, std::span<const Glance> glances,
               at::Device device) {
  const cv::Size cells = glances[0].window.cells();
  const Tensor evidence =
      at::empty({std::ssize(glances), cells.height, cells.width, kEvidenceChannels});
  for (int i = 0; const Glance& glance : glances) {
    GatherEvidence(*glance.look, glance.window, design.matching,
                   evidence[i++].mutable_data_ptr<float>());
  }
  const Tensor fine = Block(layers, evidence.to(device).permute({0, 3, 1, 2}), "fine", kWidth, 1);
  const Tensor features = Describe(layers, design, fine, glances);
  const Tensor context =
      WithContext(layers, features * KeptChannels(layers, features, design.dropout));
  const Tensor merged =
      layers.Convolve(fine, {.name = "fine.skip", .channels = 16, .relu = true, .start_gain = 0.4},
                      Enlarged(Mix(layers, context, "near.up", 16), fine));
  return layers.Convolve(
      Block(layers, merged, "fine.merge", 16),
      {.name = "answer", .channels = 3, .bias = true, .start_gain = 0.4, .start_bias = -3.5});
}

nn::Layout LayoutOf(const Design& design) {
  const Look look = {{8, 8},
                     cv::Mat::zeros(2, 2, CV_32FC(kCueChannels)),
                     cv::Mat::zeros(2, 2, CV_32FC(kTokenChannels))};
  return nn::LayoutOf([&](Layers& layers, const Tensor& /*input*/) -> std::vector<Tensor> {
    const Glance glance = {&look, Project(layers, design, look, at::kCPU),
                           WindowAt(look.size, 0, 1)};
    return {RunHead(layers, design, {&glance, 1}, at::kCPU)};
  });
}

}  // namespace symbench::mirror_match
