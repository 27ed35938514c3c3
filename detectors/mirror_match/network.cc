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
#include "learning/torch_bridge.h"
#include "nn/dinov2.h"

namespace symbench::detectors::mirror_match {
namespace {

using nn::Layers, nn::Tensor;

constexpr int kWidth = 32;

// Factors on the deviation that a linear layer starts with. A branch that is added to another
// starts weak, so that the sum starts near the other.
constexpr double kLinearGain = 0.4;
constexpr double kBranchGain = 0.12;
constexpr double kProjectionGain = 0.7;

// The logits start at the share of cells that hold an axis, about 3 %.
constexpr double kStartLogit = -3.5;

// Added to a feature's squared length before it is normalised, so that weak ones stay weak.
constexpr double kSoftNorm = 0.3;
constexpr int kTokenChannels = nn::Dinov2::kChannels;

// The slots of the learned features. A quarter of them are odd.
int SlotsOf(const Recipe& recipe) { return recipe.blocks > 0 ? 8 : 4; }

nn::Tensor Block(nn::Layers& layers, const nn::Tensor& x, const std::string& name, int channels,
                 int size = 3, int stride = 1, const nn::Tensor& shortcut = {}) {
  return layers.Convolve(x,
                         {.name = name,
                          .channels = channels,
                          .size = size,
                          .stride = stride,
                          .norm = name + ".norm",
                          .relu = true},
                         shortcut);
}

nn::Tensor Mix(nn::Layers& layers, const nn::Tensor& x, const std::string& name, int channels,
               const nn::Tensor& shortcut = {}, double gain = kLinearGain) {
  return layers.Convolve(x, {.name = name, .channels = channels, .bias = true, .start_gain = gain},
                         shortcut);
}

nn::Tensor Enlarged(const nn::Tensor& x, const nn::Tensor& like) {
  return at::upsample_bilinear2d(x, {like.size(2), like.size(3)}, false);
}

// In training, 0 for a dropped channel and more than 1 for the others; else all 1.
nn::Tensor KeptChannels(nn::Layers& layers, const nn::Tensor& x, double dropout) {
  return layers.Dropout(at::ones({x.size(0), x.size(1), 1, 1}, x.options()), dropout);
}

// The agreement of features in which each lane has been scaled to a length under 1.
nn::Tensor LearnedAgreement(const nn::Tensor& features, int slots) {
  const nn::Tensor lanes = features.permute({0, 2, 3, 1}).unflatten(3, {slots, kLanes});
  const nn::Tensor unit = lanes * ((lanes * lanes).sum(3, true) + kSoftNorm).rsqrt();
  return Correlated(unit.flatten(3).permute({0, 3, 1, 2}),
                    {.edges = {1, 2, 3, 5, 7, 10, 14, 21, 33},
                     .odd_slots = slots / 4,
                     .signs = {-1, -1, -1, -1, -1, -1, -1, -1}});
}

nn::Tensor TokensIn(std::span<const View> views) {
  std::vector<nn::Tensor> resampled;
  for (const auto& [features, projected, window] : views) {
    const GridShape source = {features->tokens.rows, features->tokens.cols,
                              static_cast<int>(projected.size(1) / kLanes)};
    const cv::Size cells(window.cells().width / 2, window.cells().height);
    resampled.push_back(Resampled(projected, ResamplingOf(window, cells, features->size, source)));
  }
  return resampled.size() == 1 ? resampled[0] : at::cat(resampled);
}

// At half the fine features' width: what things look like, and how well they match.
nn::Tensor Describe(nn::Layers& layers, const Recipe& recipe, const nn::Tensor& fine,
                    std::span<const View> views) {
  const int matched = SlotsOf(recipe) * kLanes;
  nn::Tensor features = Block(layers, at::avg_pool2d(fine, {1, 2}), "describe", kWidth);
  nn::Tensor embedding =
      Mix(layers, features, "embed", matched, {}, recipe.blocks > 0 ? kBranchGain : kLinearGain);
  if (recipe.blocks > 0) {
    const std::vector<nn::Tensor> parts = TokensIn(views).split_with_sizes({matched, kWidth}, 1);
    embedding = embedding + parts[0];
    features = layers.Convolve(
        parts[1], {.name = "tokens.describe", .channels = kWidth, .norm = "tokens.describe.norm"},
        features);
  }
  if (recipe.matching == Matching::kNone || recipe.matching == Matching::kCues)
    return features.relu();
  return Block(layers, LearnedAgreement(embedding, SlotsOf(recipe)), "agree", kWidth, 1, 1,
               features);
}

// Brings in the surroundings, up to the whole window, since people mark only its best axes.
nn::Tensor WithContext(nn::Layers& layers, const nn::Tensor& x) {
  const nn::Tensor near = Block(layers, x, "near", kWidth);
  const nn::Tensor middle =
      Block(layers, Block(layers, near, "middle.down", 48, 3, 2), "middle", 48);
  const nn::Tensor far = Block(layers, Block(layers, middle, "far.down", 64, 3, 2), "far", 64);
  const nn::Tensor whole = Mix(layers, at::amax(far, {2, 3}, true), "whole", 64, {}, kBranchGain);
  const nn::Tensor from_far = Enlarged(Mix(layers, far + whole, "far.up", 48), middle);
  const nn::Tensor merged = Block(layers, middle + from_far, "middle.merge", 48);
  return Block(layers, near + Enlarged(Mix(layers, merged, "middle.up", kWidth), near),
               "near.merge", kWidth);
}

}  // namespace

nn::Tensor Project(nn::Layers& layers, const Recipe& recipe, const Features& features,
                   at::Device device) {
  if (recipe.blocks == 0) return {};
  const nn::Tensor tokens =
      learning::ViewOf(features.tokens).to(device).unsqueeze(0).permute({0, 3, 1, 2});
  const auto statistic = [&](const char* name) {
    return layers.Get(name, {.shape = {kTokenChannels}, .mean = 1, .learned = false})
        .view({1, -1, 1, 1});
  };
  // So few images would be memorised, unless each example drops and shifts channels.
  const nn::Tensor kept = KeptChannels(layers, tokens, recipe.token_dropout);
  const nn::Tensor noise = recipe.token_noise * (KeptChannels(layers, tokens, 0.5) - 1);
  const nn::Tensor scale = kept / statistic(kTokenDeviation);
  const nn::Tensor standard = (kept * noise - scale * statistic(kTokenMean)).addcmul(tokens, scale);
  return layers.Convolve(standard, {.name = "tokens.project",
                                    .channels = SlotsOf(recipe) * kLanes + kWidth,
                                    .start_gain = kProjectionGain});
}

nn::Tensor RunHead(nn::Layers& layers, const Recipe& recipe, std::span<const View> views,
                   at::Device device) {
  const cv::Size cells = views[0].window.cells();
  const nn::Tensor evidence =
      at::empty({std::ssize(views), cells.height, cells.width, kEvidenceChannels});
  for (int i = 0; const View& view : views) {
    GatherEvidence(*view.features, view.window, recipe.matching,
                   evidence[i++].mutable_data_ptr<float>());
  }
  const nn::Tensor fine =
      Block(layers, evidence.to(device).permute({0, 3, 1, 2}), "fine", kWidth, 1);
  const nn::Tensor features = Describe(layers, recipe, fine, views);
  const nn::Tensor context =
      WithContext(layers, features * KeptChannels(layers, features, recipe.dropout));
  const nn::Tensor merged = layers.Convolve(
      fine, {.name = "fine.skip", .channels = 16, .relu = true, .start_gain = kLinearGain},
      Enlarged(Mix(layers, context, "near.up", 16), fine));
  return layers.Convolve(Block(layers, merged, "fine.merge", 16), {.name = "answer",
                                                                   .channels = 3,
                                                                   .bias = true,
                                                                   .start_gain = kLinearGain,
                                                                   .start_bias = kStartLogit});
}

nn::Layout LayoutOf(const Recipe& recipe) {
  const Features features = {{8, 8},
                             cv::Mat::zeros(2, 2, CV_32FC(kCueChannels)),
                             cv::Mat::zeros(2, 2, CV_32FC(kTokenChannels))};
  return nn::LayoutOf(
      [&](nn::Layers& layers, const nn::Tensor& /*input*/) -> std::vector<nn::Tensor> {
        const View view = {&features, Project(layers, recipe, features, at::kCPU),
                           WindowAt(features.size, 0, 1)};
        return {RunHead(layers, recipe, {&view, 1}, at::kCPU)};
      });
}

}  // namespace symbench::detectors::mirror_match
