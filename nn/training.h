// The training loop of every network. Batches, the loss and validation are passed in.
//
// Nothing random is carried from step to step: a step's batch and dropout follow from the seed and
// its number. A run resumed from a checkpoint therefore equals an unbroken one, bit for bit.

#pragma once

#include <functional>

#include "nn/layout.h"
#include "nn/schedule.h"

namespace symbench::nn {

// All that a run has done so far.
struct TrainingState {
  NamedTensors weights{};
  NamedTensors moments{};  // Adam's; empty at the start.
  NamedTensors best{};     // The weights at the first of the highest validation scores.
  History history{};
};

// A state as one set of tensors, for a checkpoint, and back.
NamedTensors PackState(const TrainingState& state);
TrainingState UnpackState(const Layout& layout, const NamedTensors& packed);

struct TrainingTask {
  Schedule schedule{};
  at::Device device = at::kCPU;
  at::ScalarType arithmetic = at::kFloat;
  // Runs the network on the batch of a step, which it puts on the device.
  std::function<Tensor(Layers& layers, int step)> loss{};
  // Higher is better.
  std::function<double(const NamedTensors& weights)> validate{};
  // Called between steps, to show progress or write a checkpoint. It is never shown weights whose
  // loss is not finite.
  std::function<void(const TrainingState& state)> observe{};
};

// Takes the steps that `state` still lacks, with Adam. Throws at a loss that is not finite.
TrainingState Train(const Layout& layout, const TrainingTask& task, TrainingState state);

}  // namespace symbench::nn
