// The generated data sets that recipes train on.

#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "detectors/neural/recipe.h"

namespace symbench {

// The recipe's `scenes` scenes if its data set is "digits", "mirrored_scenes" or "ornament_scenes",
// and null for any other. Their seed is none that an experiment scores. Digits use the MNIST digits
// and the textures under `data_dir` where present.
absl::StatusOr<DatasetPtr> GenerateTrainingData(const Recipe& recipe,
                                                const std::filesystem::path& data_dir);

}  // namespace symbench
