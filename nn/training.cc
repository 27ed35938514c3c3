#include "nn/training.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "ATen/ops/_fused_adamw.h"
#include "ATen/ops/full.h"
#include "ATen/ops/tensor.h"
#include "ATen/ops/zeros_like.h"
#include "c10/core/GradMode.h"
#include "nn/eager.h"

namespace symbench::nn {
namespace {

NamedTensors Copy(const NamedTensors& tensors, at::Device device) {
  NamedTensors copy;
  for (const auto& [name, tensor] : tensors) copy[name] = tensor.detach().to(device).clone();
  return copy;
}

NamedTensors Under(const std::string& prefix, const NamedTensors& tensors) {
  NamedTensors part;
  for (const auto& [name, tensor] : tensors) {
    if (name.starts_with(prefix)) part[name.substr(prefix.size())] = tensor;
  }
  return part;
}

std::vector<double> Numbers(const Tensor& tensor) {
  const Tensor values = tensor.to(at::kDouble).contiguous();
  return {values.const_data_ptr<double>(), values.const_data_ptr<double>() + values.numel()};
}

void AdamStep(const TrainingTask& task, int step, TrainingState& state) {
  const c10::NoGradGuard no_gradients;
  std::vector<Tensor> weights, gradients, means, squares;
  for (const auto& [name, weight] : state.weights) {
    if (!weight.grad().defined()) continue;
    const auto moment = [&](const char* kind) {
      Tensor& tensor = state.moments[kind + name];
      if (!tensor.defined()) tensor = at::zeros_like(weight);
      return tensor;
    };
    weights.push_back(weight);
    gradients.push_back(std::exchange(weight.mutable_grad(), Tensor()).contiguous());
    means.push_back(moment("mean/"));
    squares.push_back(moment("square/"));
  }
  const std::vector<Tensor> counts(
      weights.size(), at::full({}, step + 1, at::device(task.device).dtype(at::kFloat)));
  at::_fused_adamw_(weights, gradients, means, squares, {}, counts, RateAt(task.schedule, step),
                    0.9, 0.999, task.schedule.weight_decay, 1e-8, false, false);
}

// The weights, with copies of the running statistics for a forward pass to change.
NamedTensors WithOwnStatistics(NamedTensors weights) {
  for (auto& [name, weight] : weights) {
    if (!weight.requires_grad()) weight = weight.clone();
  }
  return weights;
}

void Validate(const TrainingTask& task, TrainingState& state) {
  NamedTensors weights = Copy(state.weights, at::kCPU);
  const double score = task.validate(weights);
  if (std::ranges::none_of(state.history.scores,
                           [=](double earlier) { return earlier >= score; })) {
    state.best = std::move(weights);
  }
  state.history.scores.push_back(score);
}

}  // namespace

NamedTensors PackState(const TrainingState& state) {
  NamedTensors packed = {{"losses", at::tensor(state.history.losses)},
                         {"scores", at::tensor(state.history.scores)}};
  for (const auto& [name, tensor] : state.weights) packed["weights/" + name] = tensor;
  for (const auto& [name, tensor] : state.moments) packed["moments/" + name] = tensor;
  for (const auto& [name, tensor] : state.best) packed["best/" + name] = tensor;
  return packed;
}

TrainingState UnpackState(const Layout& layout, const NamedTensors& packed) {
  TrainingState state = {.weights = MatchWeights(layout, Under("weights/", packed)),
                         .moments = Under("moments/", packed),
                         .history = {Numbers(packed.at("losses")), Numbers(packed.at("scores"))}};
  if (!state.history.scores.empty()) state.best = MatchWeights(layout, Under("best/", packed));
  for (const auto& [name, moment] : state.moments) {
    if (moment.sizes() != state.weights.at(name.substr(name.find('/') + 1)).sizes()) {
      throw std::invalid_argument("tensor 'moments/" + name + "' has not the shape of its weight");
    }
  }
  return state;
}

TrainingState Train(const Layout& layout, const TrainingTask& task, TrainingState state) {
  state.weights = Copy(state.weights, task.device);
  state.moments = Copy(state.moments, task.device);
  for (auto& [name, weight] : state.weights) {
    weight.set_requires_grad(layout.parameters.at(name).learned);
  }
  for (int step = static_cast<int>(state.history.losses.size()); step < task.schedule.steps;
       ++step) {
    NamedTensors weights = WithOwnStatistics(state.weights);
    const uint64_t seed = task.schedule.seed * uint64_t{0x9E3779B97F4A7C15} + step;
    EagerLayers layers(layout, weights, {.training_seed = seed, .arithmetic = task.arithmetic});
    const Tensor loss = task.loss(layers, step);
    const auto value = loss.item<double>();
    if (!std::isfinite(value)) {
      throw std::runtime_error("the loss is not finite at step " + std::to_string(step + 1));
    }
    if (task.observe) task.observe(state);
    loss.backward();
    state.weights = std::move(weights);
    AdamStep(task, step, state);
    state.history.losses.push_back(value);
    if (ValidatesAfter(task.schedule, step + 1)) Validate(task, state);
  }
  return state;
}

}  // namespace symbench::nn
