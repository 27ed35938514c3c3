#include "learning/optimiser.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "ATen/ops/_fused_adamw.h"
#include "ATen/ops/addmm.h"
#include "ATen/ops/full.h"
#include "ATen/ops/tensor.h"
#include "ATen/ops/zeros_like.h"
#include "c10/core/GradMode.h"
#include "nn/eager.h"

namespace symbench::learning {
namespace {

// The defaults of Kingma and Ba (2015).
constexpr double kAdamBeta1 = 0.9;
constexpr double kAdamBeta2 = 0.999;
constexpr double kAdamEpsilon = 1e-8;

nn::NamedTensors Copy(const nn::NamedTensors& tensors, at::Device device) {
  nn::NamedTensors copy;
  for (const auto& [name, tensor] : tensors) copy[name] = tensor.detach().to(device).clone();
  return copy;
}

nn::NamedTensors Under(const std::string& prefix, const nn::NamedTensors& tensors) {
  nn::NamedTensors part;
  for (const auto& [name, tensor] : tensors) {
    if (name.starts_with(prefix)) part[name.substr(prefix.size())] = tensor;
  }
  return part;
}

std::vector<double> Numbers(const nn::Tensor& tensor) {
  const nn::Tensor values = tensor.to(at::kDouble).contiguous();
  return {values.const_data_ptr<double>(), values.const_data_ptr<double>() + values.numel()};
}

// The nearest matrix with orthonormal rows or columns, roughly: five steps of the Newton-Schulz
// iteration of Jordan et al., "Muon" (2024), which leave every large singular value near 1.
nn::Tensor Orthogonalise(const nn::Tensor& matrix, at::ScalarType arithmetic) {
  if (matrix.size(0) > matrix.size(1)) return Orthogonalise(matrix.t(), arithmetic).t();
  nn::Tensor x = (matrix / (matrix.norm() + 1e-12)).to(arithmetic);
  for (int i = 0; i < 5; ++i) {
    const nn::Tensor gram = x.mm(x.t());
    x = at::addmm(x, at::addmm(gram, gram, gram, -4.7750, 2.0315), x, 3.4445);
  }
  return x.to(at::kFloat);
}

// Updates the kernels that a normalisation follows, and takes their gradients away from Adam. An
// update is scaled to the size of Adam's (Liu et al., 2025), so that both share one rate.
void MuonStep(const nn::Layout& layout, const Objective& objective, int step,
              TrainingState& state) {
  constexpr double kMomentum = 0.95;
  constexpr double kAdamUpdateRms = 0.2;
  const c10::NoGradGuard no_gradients;
  const double rate = RateAt(objective.schedule, step);
  for (const auto& [name, conv] : layout.convs) {
    const nn::Tensor& weight = state.weights.at(conv.kernel);
    if (conv.norm.empty() || !weight.grad().defined()) continue;
    const nn::Tensor gradient = std::exchange(weight.mutable_grad(), nn::Tensor()).contiguous();
    nn::Tensor& mean = state.moments["mean/" + conv.kernel];
    if (!mean.defined()) mean = at::zeros_like(weight);
    mean.mul_(kMomentum).add_(gradient);
    const nn::Tensor update =
        Orthogonalise(gradient.add(mean, kMomentum).flatten(1), objective.arithmetic);
    const double scale = kAdamUpdateRms * std::sqrt(std::max(update.size(0), update.size(1)));
    weight.mul_(1 - rate * objective.schedule.weight_decay)
        .sub_(update.reshape_as(weight), rate * scale);
  }
}

void AdamStep(const Objective& objective, int step, TrainingState& state) {
  const c10::NoGradGuard no_gradients;
  std::vector<nn::Tensor> weights, gradients, means, squares;
  for (const auto& [name, weight] : state.weights) {
    if (!weight.grad().defined()) continue;
    const auto moment = [&](const char* kind) {
      nn::Tensor& tensor = state.moments[kind + name];
      if (!tensor.defined()) tensor = at::zeros_like(weight);
      return tensor;
    };
    weights.push_back(weight);
    gradients.push_back(std::exchange(weight.mutable_grad(), nn::Tensor()).contiguous());
    means.push_back(moment("mean/"));
    squares.push_back(moment("square/"));
  }
  const std::vector<nn::Tensor> counts(
      weights.size(), at::full({}, step + 1, at::device(objective.device).dtype(at::kFloat)));
  at::_fused_adamw_(weights, gradients, means, squares, {}, counts,
                    RateAt(objective.schedule, step), kAdamBeta1, kAdamBeta2,
                    objective.schedule.weight_decay, kAdamEpsilon, /*amsgrad=*/false,
                    /*maximize=*/false);
}

// The weights, with copies of the running statistics for a forward pass to change.
nn::NamedTensors WithOwnStatistics(nn::NamedTensors weights) {
  for (auto& [name, weight] : weights) {
    if (!weight.requires_grad()) weight = weight.clone();
  }
  return weights;
}

void Validate(const Objective& objective, TrainingState& state) {
  nn::NamedTensors weights = Copy(state.weights, at::kCPU);
  const double score = objective.validate(weights);
  if (std::ranges::none_of(state.history.scores,
                           [=](double earlier) { return earlier >= score; })) {
    state.best = std::move(weights);
  }
  state.history.scores.push_back(score);
}

}  // namespace

nn::NamedTensors PackState(const TrainingState& state) {
  nn::NamedTensors packed = {{"losses", at::tensor(state.history.losses)},
                             {"scores", at::tensor(state.history.scores)}};
  for (const auto& [name, tensor] : state.weights) packed["weights/" + name] = tensor;
  for (const auto& [name, tensor] : state.moments) packed["moments/" + name] = tensor;
  for (const auto& [name, tensor] : state.best) packed["best/" + name] = tensor;
  return packed;
}

TrainingState UnpackState(const nn::Layout& layout, const nn::NamedTensors& packed) {
  TrainingState state = {.weights = nn::MatchWeights(layout, Under("weights/", packed)),
                         .moments = Under("moments/", packed),
                         .history = {Numbers(packed.at("losses")), Numbers(packed.at("scores"))}};
  if (!state.history.scores.empty()) state.best = nn::MatchWeights(layout, Under("best/", packed));
  for (const auto& [name, moment] : state.moments) {
    if (moment.sizes() != state.weights.at(name.substr(name.find('/') + 1)).sizes()) {
      throw std::invalid_argument("tensor 'moments/" + name + "' has not the shape of its weight");
    }
  }
  return state;
}

TrainingState Optimise(const nn::Layout& layout, const Objective& objective, TrainingState state) {
  state.weights = Copy(state.weights, objective.device);
  state.moments = Copy(state.moments, objective.device);
  for (auto& [name, weight] : state.weights) {
    weight.set_requires_grad(layout.parameters.at(name).learned);
  }
  for (int step = static_cast<int>(state.history.losses.size()); step < objective.schedule.steps;
       ++step) {
    nn::NamedTensors weights = WithOwnStatistics(state.weights);
    // The odd factor, 2^64 over the golden ratio, keeps the steps of different seeds apart.
    const uint64_t seed = objective.schedule.seed * uint64_t{0x9E3779B97F4A7C15} + step;
    nn::EagerLayers layers(layout, weights,
                           {.training_seed = seed, .arithmetic = objective.arithmetic});
    const nn::Tensor loss = objective.loss(layers, step);
    const auto value = loss.item<double>();
    if (!std::isfinite(value)) {
      throw std::runtime_error("the loss is not finite at step " + std::to_string(step + 1));
    }
    if (objective.observe) objective.observe(state);
    loss.backward();
    state.weights = std::move(weights);
    if (objective.schedule.optimiser == Optimiser::kMuon) MuonStep(layout, objective, step, state);
    AdamStep(objective, step, state);
    state.history.losses.push_back(value);
    if (ValidatesAfter(objective.schedule, step + 1)) Validate(objective, state);
  }
  return state;
}

}  // namespace symbench::learning
