#include "detectors/neural/engine.h"

#include <stdexcept>
#include <utility>

#include "ATen/Parallel.h"
#include "ATen/cpu/Utils.h"
#include "ATen/ops/mse_loss.h"
#include "ATen/ops/stack.h"
#include "detectors/neural/networks.h"
#include "detectors/neural/torch_bridge.h"
#include "nn/folded.h"
#include "nn/losses.h"
#include "nn/stored_weights.h"
#include "nn/training.h"

namespace symbench {
namespace {

using nn::Tensor;

at::ScalarType Arithmetic(Precision precision, at::Device device) {
  const bool native = device.is_cuda() || at::cpu::is_avx512_bf16_supported();
  return precision == Precision::kBfloat16 || (precision == Precision::kFastest && native)
             ? at::kBFloat16
             : at::kFloat;
}

class FoldedModel : public Model {
 public:
  FoldedModel(Architecture architecture, const nn::Network& network, const nn::Layout& layout,
              const nn::NamedTensors& weights, at::ScalarType arithmetic)
      : architecture_(std::move(architecture)), network_(network, layout, weights, arithmetic) {}

  absl::StatusOr<cv::Mat1f> Run(const cv::Mat3f& input, cv::Size size) const override {
    return Guarded([&] {
      at::internal::lazy_init_num_threads();
      const Tensor output = network_.Run(ViewOf(input).unsqueeze(0).permute({0, 3, 1, 2}))[0];
      cv::Mat1f map(size);
      ViewOf(map).squeeze(2).copy_(Upsample(architecture_, output, size.height, size.width)[0][0]);
      return map;
    });
  }

 private:
  Architecture architecture_;
  nn::FoldedNetwork network_;
};

Tensor MapLoss(Loss loss, const Tensor& output, const Tensor& target, const Tensor& weight) {
  switch (loss) {
    case Loss::kCrossEntropy:
      return nn::CrossEntropy(output, target);
    case Loss::kFocal:
      return nn::FocalLoss(output, target);
    case Loss::kSquaredError:
      return at::mse_loss(output, target);
    case Loss::kDice:
    case Loss::kWf1:
      break;
  }
  return nn::SoftF1Loss(output, target, loss == Loss::kWf1 ? weight : target) +
         0.5 * nn::CrossEntropy(output, target);
}

Tensor BatchLoss(const Recipe& recipe, const nn::Network& network, nn::Layers& layers,
                 const std::vector<Example>& examples, at::Device device) {
  const auto stacked = [&](auto part) {
    std::vector<Tensor> views;
    views.reserve(examples.size());
    for (const Example& example : examples) views.push_back(ViewOf(example.*part));
    return at::stack(views).to(device).permute({0, 3, 1, 2});
  };
  const std::vector<Tensor> outputs = network(layers, stacked(&Example::input));
  const auto output = [&](int index) {
    const cv::Size size = examples[0].input.size();
    return Upsample(recipe.architecture, outputs[index], size.height, size.width);
  };
  Tensor loss =
      MapLoss(recipe.loss, output(0), stacked(&Example::target), stacked(&Example::weight));
  if (recipe.class_loss == 0) return loss;
  const double background = recipe.architecture.symmetry == Symmetry::kReflection ? 0.01 : 0.001;
  return loss + recipe.class_loss *
                    nn::ClassLoss(output(1), stacked(&Example::classes).squeeze(1), background);
}

nn::NamedTensors FirstWeights(const TrainingJob& job, const nn::Layout& layout) {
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

TrainedWeights RunJob(const TrainingJob& job) {
  const Recipe& recipe = job.recipe;
  const at::Device device = FindDevice(job.device);
  const nn::Network network = NetworkOf(recipe.architecture);
  const nn::Layout layout = nn::LayoutOf(network);
  const nn::TrainingTask task = {
      .schedule = recipe.schedule,
      .device = device,
      .arithmetic = Arithmetic(job.precision, device),
      .loss =
          [&](nn::Layers& layers, int step) {
            return BatchLoss(recipe, network, layers, OrThrow(job.batch(step)), device);
          },
      .validate =
          [&](const nn::NamedTensors& weights) {
            return OrThrow(job.validate(
                FoldedModel(recipe.architecture, network, layout, weights, at::kFloat)));
          }};
  return TrainResumably(layout, task, job.resumption, [&] { return FirstWeights(job, layout); });
}

class TorchEngine : public Engine {
 public:
  TorchEngine() { at::set_num_threads(1); }

  absl::StatusOr<std::unique_ptr<Model>> Load(const Architecture& architecture,
                                              const nn::TensorFile& weights,
                                              Precision precision) const override {
    return Guarded([&]() -> std::unique_ptr<Model> {
      at::internal::lazy_init_num_threads();
      const nn::NamedTensors offered = nn::ViewTensors(weights);
      const nn::Network network = NetworkOf(architecture, offered);
      const nn::Layout layout = nn::LayoutOf(network);
      return std::make_unique<FoldedModel>(
          architecture, network, layout, nn::MatchWeights(layout, nn::WithFilters(layout, offered)),
          Arithmetic(precision, at::kCPU));
    });
  }

  absl::StatusOr<TrainedWeights> Train(const TrainingJob& job) const override {
    at::set_num_threads(job.threads);
    absl::StatusOr<TrainedWeights> trained = Guarded([&] { return RunJob(job); });
    at::set_num_threads(1);
    return trained;
  }
};

}  // namespace
}  // namespace symbench

const symbench::Engine* SymbenchEngine() {
  static const auto* const engine = new symbench::TorchEngine();
  return engine;
}
