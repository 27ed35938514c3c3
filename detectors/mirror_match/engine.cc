#include "detectors/mirror_match/engine.h"

#include <algorithm>
#include <cmath>

#include "ATen/ops/layer_norm.h"
#include "ATen/ops/softplus.h"
#include "ATen/ops/stack.h"
#include "detectors/mirror_match/network.h"
#include "learning/losses.h"
#include "learning/optimiser.h"
#include "learning/preprocessing.h"
#include "learning/torch_bridge.h"
#include "nn/dinov2.h"
#include "nn/stored_weights.h"

namespace symbench::detectors::mirror_match {
namespace {

using nn::Dinov2, nn::Tensor;

// The terms of the loss beside soft WF1, which has weight 1. The two cross-entropies are means over
// all cells, of which few hold an axis or a centre, so they need a larger weight to count as much.
constexpr double kAxisEntropyWeight = 5;
constexpr double kCentreEntropyWeight = 5;
constexpr double kWidthErrorWeight = 0.15;  // Of the mean absolute error of the logarithm.

// A cell at a centre counts as this many others, since a centre covers far fewer cells than an
// axis.
constexpr int kCentrePositiveWeight = 4;

// Added to the total weight of the cells with a width, so that a batch with few has a small term.
constexpr int kWidthWeightFloor = 10;

// Keeps a constant channel of the tokens from being divided by 0.
constexpr double kMinTokenDeviation = 1e-3;

class DinoBackbone : public Backbone {
 public:
  DinoBackbone(const Recipe& recipe, const nn::TensorFile& weights, at::Device device)
      : tokens_(recipe.tokens),
        network_(nn::ViewTensors(weights), recipe.blocks, {.device = device}) {}

  absl::StatusOr<cv::Mat> Tokens(const cv::Mat& pixels) const override {
    return learning::Guarded([&] {
      const cv::Size size = WorkingSize(pixels.size());
      const double scale = std::sqrt(1.0 * tokens_ / size.area());
      const cv::Size grid(std::max(2, cvRound(size.width * scale)),
                          std::max(2, cvRound(size.height * scale)));
      const cv::Mat3f rgb =
          learning::Normalise(learning::ResizeToRgb(pixels, grid * nn::Dinov2::kPatchPx));
      cv::Mat tokens(grid, CV_32FC(nn::Dinov2::kChannels));
      learning::ViewOf(tokens).copy_(
          at::layer_norm(network_.Run(learning::ViewOf(rgb)), nn::Dinov2::kChannels));
      return tokens;
    });
  }

 private:
  int tokens_;
  nn::Dinov2 network_;
};

class FoldedHead : public Head {
 public:
  FoldedHead(const Recipe& recipe, const nn::Layout& layout, const nn::NamedTensors& weights,
             at::Device device)
      : recipe_(recipe), device_(device), network_({}, layout, weights, {.device = device}) {}

  absl::StatusOr<std::vector<Logits>> Run(const Features& features,
                                          const std::vector<Window>& windows) const override {
    return learning::Guarded([&] {
      std::vector<Logits> all_logits;
      network_.WithLayers([&](nn::Layers& layers) {
        const nn::Tensor projected = Project(layers, recipe_, features, device_);
        for (const Window& window : windows) {
          const View view = {&features, projected, window};
          const nn::Tensor output = RunHead(layers, recipe_, {&view, 1}, device_)[0];
          Logits& logits = all_logits.emplace_back(window);
          for (int channel = 0; cv::Mat1f* map : {&logits.axis, &logits.width, &logits.centre}) {
            map->create(window.cells());
            learning::ViewOf(*map).squeeze(2).copy_(output[channel++]);
          }
        }
      });
      return all_logits;
    });
  }

 private:
  Recipe recipe_;
  at::Device device_;
  nn::FoldedNetwork network_;
};

// The cross-entropy of logits, with weight `hit` on the positive class and `miss` on the negative.
nn::Tensor WeightedEntropy(const nn::Tensor& logits, const nn::Tensor& hit,
                           const nn::Tensor& miss) {
  return ((hit + miss) * at::softplus(logits) - hit * logits).mean();
}

nn::Tensor BatchLoss(nn::Layers& layers, const Recipe& recipe, const std::vector<Example>& examples,
                     at::Device device) {
  std::vector<View> views;
  std::vector<nn::Tensor> maps;
  for (const Example& example : examples) {
    const nn::Tensor projected = Project(layers, recipe, example.features, device);
    for (const Window& window : example.windows)
      views.push_back({&example.features, projected, window});
    for (const cv::Mat& target : example.targets) maps.push_back(learning::ViewOf(target));
  }
  // Each is [example, cell of either window].
  const auto channels = [&](const nn::Tensor& grids) {
    return grids.reshape({std::ssize(examples), -1, grids.size(3)})
        .permute({2, 0, 1})
        .contiguous()
        .unbind();
  };
  const std::vector<nn::Tensor> outputs =
      channels(RunHead(layers, recipe, views, device).permute({0, 2, 3, 1}));
  const std::vector<nn::Tensor> target = channels(at::stack(maps).to(device));
  const nn::Tensor width_error =
      ((outputs[1] - target[kWidthTarget]).abs() * target[kWidthWeight]).sum() /
      (target[kWidthWeight].sum() + kWidthWeightFloor);
  const nn::Tensor centre = target[kCentreTarget] * target[kCentreWeight];
  return learning::SoftF1Loss(outputs[0], target[kAxisTarget], target[kAxisWeight]) +
         kAxisEntropyWeight *
             WeightedEntropy(outputs[0], target[kAxisWeight], 1 - target[kAxisTarget]) +
         kWidthErrorWeight * width_error +
         kCentreEntropyWeight * WeightedEntropy(outputs[2], kCentrePositiveWeight * centre,
                                                target[kCentreWeight] - centre);
}

nn::NamedTensors InitialWeights(const HeadJob& job, const nn::Layout& layout) {
  nn::NamedTensors weights = nn::StartingWeights(layout, job.recipe.schedule.seed);
  if (job.recipe.blocks == 0) return weights;
  const nn::Tensor sample = learning::ViewOf(job.token_sample).squeeze(2);
  weights[kTokenMean] = sample.mean(0);
  weights[kTokenDeviation] = (sample - sample.mean(0)).square().mean(0).sqrt() + kMinTokenDeviation;
  return weights;
}

class TorchEngine : public Engine {
 public:
  absl::StatusOr<std::unique_ptr<Backbone>> LoadBackbone(const Recipe& recipe,
                                                         const nn::TensorFile& weights,
                                                         Device device) const override {
    return learning::Guarded([&]() -> std::unique_ptr<Backbone> {
      return std::make_unique<DinoBackbone>(recipe, weights, learning::FindDevice(device));
    });
  }

  absl::StatusOr<std::unique_ptr<Head>> LoadHead(const Recipe& recipe,
                                                 const nn::TensorFile& weights,
                                                 Device device) const override {
    return learning::Guarded([&]() -> std::unique_ptr<Head> {
      const nn::Layout layout = LayoutOf(recipe);
      return std::make_unique<FoldedHead>(recipe, layout,
                                          nn::MatchWeights(layout, nn::ViewTensors(weights)),
                                          learning::FindDevice(device));
    });
  }

  absl::StatusOr<learning::TrainedWeights> Train(const HeadJob& job) const override {
    return learning::Guarded([&] {
      const Recipe& recipe = job.recipe;
      const at::Device device = learning::FindDevice(job.device);
      const nn::Layout layout = LayoutOf(recipe);
      const learning::Objective objective = {
          .schedule = recipe.schedule,
          .device = device,
          .loss = [&](nn::Layers& layers,
                      int step) { return BatchLoss(layers, recipe, job.batch(step), device); },
          .validate =
              [&](const nn::NamedTensors& weights) {
                return learning::OrThrow(
                    job.validate(FoldedHead(recipe, layout, weights, at::kCPU)));
              }};
      return learning::OptimiseResumably(layout, objective, job.resumption,
                                         [&] { return InitialWeights(job, layout); });
    });
  }
};

}  // namespace

extern "C" const Engine* SymbenchMirrorMatchEngine() {
  static const TorchEngine implementation;
  return &implementation;
}

}  // namespace symbench::detectors::mirror_match
