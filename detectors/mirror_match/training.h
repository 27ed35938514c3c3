// What the trainer (learning/trainer.h) needs to train the head of mirror_match.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/mirror_match/training_set.h"
#include "learning/trainer.h"

namespace symbench::detectors::mirror_match {

// The training set must hold the split's images. The validation scores are those of validation.h.
learning::TrainingTask MakeTask(const Recipe& recipe, std::optional<int> fold,
                                const learning::Split& split,
                                const std::shared_ptr<const TrainingSet>& training_set,
                                Device device);

// A task for each fold of the request. They share one training set, which this prepares.
absl::StatusOr<std::vector<learning::TrainingTask>> PlanTraining(
    const learning::TrainingRequest& request);

}  // namespace symbench::detectors::mirror_match
