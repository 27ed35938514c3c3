// Every recipe that `symbench train` takes, by name.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "learning/trainer.h"

namespace symbench::detectors {

std::vector<std::string> AllRecipeNames();

// A task for each fold of the request, from the detector that its recipe belongs to.
absl::StatusOr<std::vector<learning::TrainingTask>> PlanAnyTraining(
    const learning::TrainingRequest& request);

}  // namespace symbench::detectors
