// What the trainer (learning/trainer.h) needs to train the published networks.

#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/networks/engine.h"
#include "learning/trainer.h"
#include "learning/weights.h"

namespace symbench::detectors::networks {

// One fold's run, with every name resolved.
struct NetworkRun {
  learning::Recipe recipe{};
  datasets::DatasetPtr dataset{};
  std::optional<int> fold = 0;  // Held out.
  // What the recipe's `start` or its `backbone` names.
  std::optional<learning::Weights> start{};
  std::optional<learning::Weights> backbone{};
  std::shared_ptr<const Backbone> frozen{};  // The folds share it, and so its features.
  learning::Compute compute{};
};

// Its one validation score is named "score", and is the one that the recipe chooses.
absl::StatusOr<learning::TrainingTask> MakeTask(NetworkRun run);

// A task for each fold of the request.
absl::StatusOr<std::vector<learning::TrainingTask>> PlanTraining(
    const learning::TrainingRequest& request);

}  // namespace symbench::detectors::networks
