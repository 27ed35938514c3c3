// From a recipe and a data set to a calibrated file of weights.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "detectors/neural/engine.h"
#include "detectors/neural/weights.h"

namespace symbench {

struct TrainingRequest {
  Recipe recipe{};
  DatasetPtr dataset{};
  std::optional<int> fold = 0;  // Held out.
  // What the recipe's `start` or its `backbone` names.
  std::optional<Weights> start{};
  std::optional<Weights> backbone{};

  std::filesystem::path path{};  // Of the weights to write.
  double checkpoint_every_s = 30;
  std::string device = "cpu";
  int threads = 1;  // Another number rounds sums differently, and so gives other weights.
  Precision precision = Precision::kFastest;
  // Called before each step with the number of steps in all. An error stops the run.
  std::function<absl::Status(const nn::History&, int steps)> progress{};
};

struct TrainingOutcome {
  TrainingRecord record{};
  nn::History history{};  // Empty if the weights were there already.
};

// Where a run keeps its state until it is done.
std::filesystem::path CheckpointPath(const std::filesystem::path& weights);

// Goes on from the checkpoint if there is one. If the weights exist and came from the same request
// it does nothing; weights or a checkpoint of another request are an error, and are left alone.
absl::StatusOr<TrainingOutcome> TrainWeights(const TrainingRequest& request);

}  // namespace symbench
