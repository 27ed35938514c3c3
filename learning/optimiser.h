// The optimisation loop of every network. Batches, the loss and validation are passed in.
//
// Nothing random is carried from step to step: a step's batch and dropout follow from the seed and
// its number. A run resumed from a checkpoint therefore equals an unbroken one, bit for bit.

#pragma once

#include <functional>

#include "learning/schedule.h"
#include "nn/layout.h"

namespace symbench::learning {

// All that a run has done so far.
struct TrainingState {
  nn::NamedTensors weights{};
  nn::NamedTensors moments{};  // Adam's; empty at the start.
  nn::NamedTensors best{};     // The weights at the first of the highest validation scores.
  History history{};
};

// A state as one set of tensors, for a checkpoint, and back.
nn::NamedTensors PackState(const TrainingState& state);
TrainingState UnpackState(const nn::Layout& layout, const nn::NamedTensors& packed);

struct Objective {
  Schedule schedule{};
  at::Device device = at::kCPU;
  at::ScalarType arithmetic = at::kFloat;
  // Runs the network on the batch of a step, which it puts on the device.
  std::function<nn::Tensor(nn::Layers& layers, int step)> loss{};
  // Higher is better.
  std::function<double(const nn::NamedTensors& weights)> validate{};

  // Called between steps, to show progress or write a checkpoint. It is never shown weights whose
  // loss is not finite.
  std::function<void(const TrainingState& state)> observe{};
};

// Takes the steps that `state` still lacks. Throws at a loss that is not finite.
TrainingState Optimise(const nn::Layout& layout, const Objective& objective, TrainingState state);

}  // namespace symbench::learning
