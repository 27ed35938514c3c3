// Everything that the folds of one recipe learn from, made ready once: the labelled images, their
// rotated and cropped copies, and generated scenes.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "detectors/mirror_match/samples.h"
#include "learning/trainer.h"

namespace symbench::detectors::mirror_match {

// One generated scene in so many is kept for validation.
inline constexpr int kScenesPerValidation = 7;

struct ImageSamples {
  TrainingSample as_labelled{};
  TrainingSample disc{};                 // If any fold validates on it.
  std::vector<TrainingSample> copies{};  // If any fold trains on it.
};

struct TrainingSet {
  std::map<int, ImageSamples> images{};  // By index in the data set.
  std::vector<TrainingSample> scenes{};
  std::string scene_digest{};  // Changes if the scenes do.
};

struct TrainingSetRequest {
  Recipe recipe{};
  datasets::DatasetPtr dataset{};
  std::set<int> training{};        // Indices that any fold trains on,
  std::set<int> validation{};      // and validates on.
  std::filesystem::path photos{};  // Material for the scenes; if empty, they are painted.
  // Keeps the backbone's tokens between runs, by the content of the image.
  std::filesystem::path token_folder{};
  learning::ForEach for_each{};
  Device device = Device::kCpu;
};

// The samples depend on the recipe and the data alone.
absl::StatusOr<TrainingSet> PrepareTrainingSet(const TrainingSetRequest& request);

}  // namespace symbench::detectors::mirror_match
