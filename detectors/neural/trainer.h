// From a recipe and a data set to a calibrated file of weights.

#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "detectors/neural/checkpoints.h"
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

  RunOutput output{};
  std::string device = "cpu";
  int threads = 1;  // Another number rounds sums differently, and so gives other weights.
  Precision precision = Precision::kFastest;
};

struct TrainingOutcome {
  TrainingRecord record{};
  nn::History history{};  // Empty if the weights were there already.
};

// Goes on from the checkpoint if there is one. If the weights exist and came from the same request
// it does nothing; weights or a checkpoint of another request are an error, and are left alone.
absl::StatusOr<TrainingOutcome> TrainWeights(const TrainingRequest& request);

}  // namespace symbench
