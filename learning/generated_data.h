// The generated data sets that recipes train on.

#pragma once

#include <filesystem>
#include <functional>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "learning/recipe.h"

namespace symbench::learning {

// The recipe's `scenes` scenes if its data set is "digits", "mirrored_scenes", "ornament_scenes" or
// "mixed_scenes", and null for any other. Their seed is none that an experiment scores. Where
// `data_dir` has them, digits use its MNIST digits and textures, and mixed scenes its photos.
absl::StatusOr<datasets::DatasetPtr> GenerateTrainingData(const Recipe& recipe,
                                                          const std::filesystem::path& data_dir);

// An endless, fixed sequence of scenes. Of every 16, 8 are mirrored cut-outs, images and shapes, 2
// have no symmetry, 5 are ornaments and 1 is a scene of mirrored_scenes.
using SceneMixture = std::function<absl::StatusOr<datasets::Sample>(int index)>;

// Their material comes from the folder `photos`, or is painted if that is empty.
absl::StatusOr<SceneMixture> OpenSceneMixture(const std::filesystem::path& photos);

}  // namespace symbench::learning
