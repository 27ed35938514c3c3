#include "detectors/mirror_match/engine.h"

#include <algorithm>
#include <cmath>

#include "ATen/Parallel.h"
#include "ATen/ops/layer_norm.h"
#include "ATen/ops/softplus.h"
#include "ATen/ops/stack.h"
#include "detectors/mirror_match/network.h"
#include "detectors/neural/inference.h"
#include "detectors/neural/torch_bridge.h"
#include "nn/dinov2.h"
#include "nn/losses.h"
#include "nn/stored_weights.h"

namespace symbench::mirror_match {
namespace {

using nn::Dinov2, nn::Tensor;

class DinoBackbone : public Backbone {
 public:
  DinoBackbone(const Design& design, const nn::TensorFile& weights)
      : tokens_(design.tokens), network_(nn::ViewTensors(weights), design.blocks) {}

  absl::StatusOr<cv::Mat> Tokens(const cv::Mat& pixels) const override {
    return Guarded([&] {
      at::internal::lazy_init_num_threads();
      const cv::Size size = WorkingSize(pixels.size());
      const double scale = std::sqrt(1.0 * tokens_ / size.area());
      const cv::Size grid(std::max(2, cvRound(size.width * scale)),
                          std::max(2, cvRound(size.height * scale)));
      const cv::Mat3f rgb = Normalise(ResizeToRgb(pixels, grid * Dinov2::kPatchPx));
      cv::Mat tokens(grid, CV_32FC(Dinov2::kChannels));
      ViewOf(tokens).copy_(at::layer_norm(network_.Run(ViewOf(rgb)), Dinov2::kChannels));
      return tokens;
    });
  }

 private:
  int tokens_;
  Dinov2 network_;
};

class FoldedHead : public Head {
 public:
  FoldedHead(const Design& design, const nn::Layout& layout, const nn::NamedTensors& weights)
      : design_(design), network_({}, layout, weights) {}

  absl::StatusOr<std::vector<Answer>> Run(const Look& look,
                                          const std::vector<Window>& windows) const override {
    return Guarded([&] {
      at::internal::lazy_init_num_threads();
      std::vector<Answer> answers;
      network_.WithLayers([&](nn::Layers& layers) {
        const Tensor projected = Project(layers, design_, look, at::kCPU);
        for (const Window& window : windows) {
          const Glance glance = {&look, projected, window};
          const Tensor output = RunHead(layers, design_, {&glance, 1}, at::kCPU)[0];
          Answer& answer = answers.emplace_back(window);
          for (int channel = 0; cv::Mat1f* map : {&answer.axis, &answer.width, &answer.centre}) {
            map->create(window.cells());
            ViewOf(*map).squeeze(2).copy_(output[channel++]);
          }
        }
      });
      return answers;
    });
  }

 private:
  Design design_;
  nn::FoldedNetwork network_;
};

// The cross-entropy of logits where `hit` is the worth of saying yes and `miss` that of saying no.
Tensor WeightedEntropy(const Tensor& logits, const Tensor& hit, const Tensor& miss) {
  return ((hit + miss) * at::softplus(logits) - hit * logits).mean();
}

Tensor BatchLoss(nn::Layers& layers, const Design& design, const std::vector<Example>& examples,
                 at::Device device) {
  std::vector<Glance> glances;
  std::vector<Tensor> maps;
  for (const Example& example : examples) {
    const Tensor projected = Project(layers, design, example.look, device);
    for (const Window& window : example.windows)
      glances.push_back({&example.look, projected, window});
    for (const cv::Mat& target : example.targets) maps.push_back(ViewOf(target));
  }
  // Each is [example, cell of either window].
  const auto channels = [&](const Tensor& grids) {
    return grids.reshape({std::ssize(examples), -1, grids.size(3)})
        .permute({2, 0, 1})
        .contiguous()
        .unbind();
  };
  const std::vector<Tensor> said =
      channels(RunHead(layers, design, glances, device).permute({0, 2, 3, 1}));
  const std::vector<Tensor> target = channels(at::stack(maps).to(device));
  const Tensor width_error = ((said[1] - target[kWidthTarget]).abs() * target[kWidthWeight]).sum() /
                             (target[kWidthWeight].sum() + 10);
  const Tensor centre = target[kCentreTarget] * target[kCentreWeight];
  return nn::SoftF1Loss(said[0], target[kAxisTarget], target[kAxisWeight]) +
         5 * WeightedEntropy(said[0], target[kAxisWeight], 1 - target[kAxisTarget]) +
         0.15 * width_error +
         5 * WeightedEntropy(said[2], 4 * centre, target[kCentreWeight] - centre);
}

nn::NamedTensors FirstWeights(const HeadJob& job, const nn::Layout& layout) {
  nn::NamedTensors weights = nn::StartingWeights(layout, job.design.schedule.seed);
  if (job.design.blocks == 0) return weights;
  const Tensor sample = ViewOf(job.token_sample).squeeze(2);
  weights[kTokenMean] = sample.mean(0);
  weights[kTokenDeviation] = (sample - sample.mean(0)).square().mean(0).sqrt() + 1e-3;
  return weights;
}

class TorchEngine : public Engine {
 public:
  TorchEngine() { at::set_num_threads(1); }

  absl::StatusOr<std::unique_ptr<Backbone>> LoadBackbone(
      const Design& design, const nn::TensorFile& weights) const override {
    return Guarded([&]() -> std::unique_ptr<Backbone> {
      at::internal::lazy_init_num_threads();
      return std::make_unique<DinoBackbone>(design, weights);
    });
  }

  absl::StatusOr<std::unique_ptr<Head>> LoadHead(const Design& design,
                                                 const nn::TensorFile& weights) const override {
    return Guarded([&]() -> std::unique_ptr<Head> {
      at::internal::lazy_init_num_threads();
      const nn::Layout layout = LayoutOf(design);
      return std::make_unique<FoldedHead>(design, layout,
                                          nn::MatchWeights(layout, nn::ViewTensors(weights)));
    });
  }

  absl::StatusOr<TrainedWeights> Train(const HeadJob& job) const override {
    return Guarded([&] {
      at::internal::lazy_init_num_threads();
      const Design& design = job.design;
      const at::Device device = FindDevice(job.device);
      const nn::Layout layout = LayoutOf(design);
      const nn::TrainingTask task = {
          .schedule = design.schedule,
          .device = device,
          .loss = [&](nn::Layers& layers,
                      int step) { return BatchLoss(layers, design, job.batch(step), device); },
          .validate =
              [&](const nn::NamedTensors& weights) {
                return OrThrow(job.validate(FoldedHead(design, layout, weights)));
              }};
      return TrainResumably(layout, task, job.resumption,
                            [&] { return FirstWeights(job, layout); });
    });
  }
};

}  // namespace
}  // namespace symbench::mirror_match

const symbench::mirror_match::Engine* SymbenchMirrorMatchEngine() {
  static const auto* const engine = new symbench::mirror_match::TorchEngine();
  return engine;
}
