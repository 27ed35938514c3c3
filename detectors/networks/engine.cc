#include "detectors/networks/engine.h"

#include <stdexcept>
#include <utility>

#include "ATen/cpu/Utils.h"
#include "ATen/ops/cat.h"
#include "ATen/ops/mse_loss.h"
#include "ATen/ops/stack.h"
#include "detectors/networks/frozen_backbone.h"
#include "detectors/networks/networks.h"
#include "learning/losses.h"
#include "learning/optimiser.h"
#include "learning/torch_bridge.h"
#include "nn/folded.h"
#include "nn/stored_weights.h"

namespace symbench::detectors::networks {
namespace {

using nn::Tensor;

// A soft F1 has almost no gradient while the map is far from the axes, so a share of the
// cross-entropy is added to it.
constexpr double kCrossEntropyShare = 0.5;

// EquiSym's weights of the background class, which nearly every pixel has, beside 1 for the others.
constexpr double kAxisBackgroundWeight = 0.01;
constexpr double kCentreBackgroundWeight = 0.001;

at::ScalarType Arithmetic(learning::Precision precision, at::Device device) {
  const bool native = device.is_cuda() || at::cpu::is_avx512_bf16_supported();
  return precision == learning::Precision::kBfloat16 ||
                 (precision == learning::Precision::kFastest && native)
             ? at::kBFloat16
             : at::kFloat;
}

// What the network is given for a normalised image: that image as a batch of one, or its features.
nn::Tensor InputOf(const cv::Mat3f& image, const Backbone* frozen) {
  return frozen == nullptr ? learning::ViewOf(image).unsqueeze(0).permute({0, 3, 1, 2})
                           : static_cast<const FrozenBackbone*>(frozen)->Features(image);
}

class FoldedModel : public Model {
 public:
  FoldedModel(learning::Architecture architecture, const nn::Network& network,
              const nn::Layout& layout, const nn::NamedTensors& weights,
              const nn::FoldedOptions& options, std::shared_ptr<const Backbone> frozen)
      : architecture_(std::move(architecture)),
        network_(network, layout, weights, options),
        frozen_(std::move(frozen)) {}

  absl::StatusOr<cv::Mat1f> Run(const cv::Mat3f& input, cv::Size size) const override {
    return learning::Guarded([&] {
      const nn::Tensor output = network_.Run(InputOf(input, frozen_.get()).to(at::kFloat))[0];
      cv::Mat1f map(size);
      learning::ViewOf(map).squeeze(2).copy_(
          Upsample(architecture_, output, size.height, size.width)[0][0]);
      return map;
    });
  }

 private:
  learning::Architecture architecture_;
  nn::FoldedNetwork network_;
  std::shared_ptr<const Backbone> frozen_;
};

nn::Tensor MapLoss(learning::Loss loss, const nn::Tensor& output, const nn::Tensor& target,
                   const nn::Tensor& weight) {
  switch (loss) {
    case learning::Loss::kCrossEntropy:
      return learning::CrossEntropy(output, target);
    case learning::Loss::kFocal:
      return learning::FocalLoss(output, target);
    case learning::Loss::kSquaredError:
      return at::mse_loss(output, target);
    case learning::Loss::kDice:
    case learning::Loss::kWf1:
      break;
  }
  return learning::SoftF1Loss(output, target, loss == learning::Loss::kWf1 ? weight : target) +
         kCrossEntropyShare * learning::CrossEntropy(output, target);
}

nn::Tensor BatchLoss(const TrainingJob& job, const nn::Network& network, nn::Layers& layers,
                     const std::vector<learning::Example>& examples, at::Device device) {
  const learning::Recipe& recipe = job.recipe;
  const auto stacked = [&](auto part) {
    std::vector<nn::Tensor> views;
    views.reserve(examples.size());
    for (const learning::Example& example : examples)
      views.push_back(learning::ViewOf(example.*part));
    return at::stack(views).to(device).permute({0, 3, 1, 2});
  };
  std::vector<nn::Tensor> inputs;
  inputs.reserve(examples.size());
  for (const learning::Example& example : examples)
    inputs.push_back(InputOf(example.input, job.frozen.get()).permute({0, 2, 3, 1}));
  const std::vector<nn::Tensor> outputs =
      network(layers, at::cat(inputs).to(device).permute({0, 3, 1, 2}));
  const auto output = [&](int index) {
    const cv::Size size = examples[0].input.size();
    return Upsample(recipe.architecture, outputs[index], size.height, size.width);
  };
  nn::Tensor loss = MapLoss(recipe.loss, output(0), stacked(&learning::Example::target),
                            stacked(&learning::Example::weight));
  if (recipe.class_loss == 0) return loss;
  const double background = recipe.architecture.symmetry == Symmetry::kReflection
                                ? kAxisBackgroundWeight
                                : kCentreBackgroundWeight;
  return loss + recipe.class_loss *
                    learning::ClassLoss(output(1), stacked(&learning::Example::classes).squeeze(1),
                                        background);
}

nn::NamedTensors InitialWeights(const TrainingJob& job, const nn::Layout& layout) {
  if (job.start) return nn::MatchWeights(layout, nn::ViewTensors(*job.start));
  nn::NamedTensors weights = nn::StartingWeights(layout, job.recipe.schedule.seed);
  if (!job.backbone) return weights;
  const std::string prefix = "backbone.";
  if (std::erase_if(weights, [&](const auto& entry) { return entry.first.starts_with(prefix); }) ==
      0) {
    throw std::invalid_argument(job.recipe.architecture.network + " has no backbone");
  }
  for (const auto& [name, tensor] : nn::ViewTensors(*job.backbone)) weights[prefix + name] = tensor;
  return nn::MatchWeights(layout, weights);
}

learning::TrainedWeights RunJob(const TrainingJob& job) {
  const learning::Recipe& recipe = job.recipe;
  const at::Device device = learning::FindDevice(job.compute.device);
  const nn::Network network = NetworkOf(recipe.architecture);
  const nn::Layout layout = LayoutOf(recipe.architecture, network);
  const learning::Objective objective = {
      .schedule = recipe.schedule,
      .device = device,
      .arithmetic = Arithmetic(job.compute.precision, device),
      .loss =
          [&](nn::Layers& layers, int step) {
            return BatchLoss(job, network, layers, learning::OrThrow(job.batch(step)), device);
          },
      .validate =
          [&](const nn::NamedTensors& weights) {
            return learning::OrThrow(job.validate(
                FoldedModel(recipe.architecture, network, layout, weights, {}, job.frozen)));
          }};
  return learning::OptimiseResumably(layout, objective, job.resumption,
                                     [&] { return InitialWeights(job, layout); });
}

class TorchEngine : public Engine {
 public:
  absl::StatusOr<std::shared_ptr<const Backbone>> LoadBackbone(learning::Frozen kind,
                                                               const nn::TensorFile& weights,
                                                               const learning::Compute& compute,
                                                               size_t cache_bytes) const override {
    return learning::Guarded([&]() -> std::shared_ptr<const Backbone> {
      const at::Device device = learning::FindDevice(compute.device);
      return std::make_shared<FrozenBackbone>(
          kind, nn::ViewTensors(weights),
          nn::FoldedOptions{Arithmetic(compute.precision, device), device}, cache_bytes);
    });
  }

  absl::StatusOr<std::unique_ptr<Model>> Load(
      const learning::Architecture& architecture, const nn::TensorFile& weights,
      const learning::Compute& compute, std::shared_ptr<const Backbone> frozen) const override {
    return learning::Guarded([&]() -> std::unique_ptr<Model> {
      const at::Device device = learning::FindDevice(compute.device);
      const nn::NamedTensors offered = nn::ViewTensors(weights);
      const nn::Network network = NetworkOf(architecture, offered);
      const nn::Layout layout = LayoutOf(architecture, network);
      return std::make_unique<FoldedModel>(
          architecture, network, layout, nn::MatchWeights(layout, nn::WithFilters(layout, offered)),
          nn::FoldedOptions{Arithmetic(compute.precision, device), device}, frozen);
    });
  }

  absl::StatusOr<std::string> RandomWeights(
      const learning::Architecture& architecture) const override {
    return learning::Guarded([&] {
      return nn::SaveTensors(
          nn::StartingWeights(LayoutOf(architecture, NetworkOf(architecture)), 1));
    });
  }

  absl::StatusOr<learning::TrainedWeights> Train(const TrainingJob& job) const override {
    return learning::Guarded([&] { return RunJob(job); }, job.compute.threads);
  }
};

}  // namespace

extern "C" const Engine* SymbenchNetworksEngine() {
  static const TorchEngine implementation;
  return &implementation;
}

}  // namespace symbench::detectors::networks
