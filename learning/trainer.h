// The one trainer of every network.
//
// A method reads a TrainingRequest into one TrainingTask for each fold, which holds only what is
// its own: how to optimise, and how to validate. Train does all the rest. It names the run, resumes
// it from a checkpoint, refuses to replace the files of another run, records which images the
// weights have seen, and writes them.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "learning/lineage.h"
#include "learning/resumption.h"
#include "learning/split.h"

namespace symbench::learning {

// Calls `body` with every index below the count, in any order and on any threads.
using ForEach =
    std::function<absl::Status(int count, const std::function<absl::Status(int)>& body)>;

// What a user asks of `symbench train`.
struct TrainingRequest {
  std::string recipe{};  // A built-in one by name, or a file.
  Settings changes{};
  std::string dataset{};  // These two replace the recipe's own, unless they are empty.
  std::string start{};
  std::vector<std::optional<int>> folds = {0};  // Each is held out of one run.
  Compute compute = {.precision = Precision::kFastest};
  std::filesystem::path data_folder{};
  std::filesystem::path out{};

  // What the caller lends to the preparation of the data.
  std::function<absl::StatusOr<datasets::DatasetPtr>(const std::string& name)> open_dataset{};
  ForEach for_each{};
  std::function<void(const std::string& remark)> notify{};
};

// What is fitted and measured on the validation images after the last step.
struct FinalValidation {
  std::optional<Calibration> calibration{};
  std::map<std::string, double> scores{};  // Recorded as "validation_NAME".
  Settings metadata{};  // What else the method needs to load the weights, such as its recipe.
};

struct TrainingTask {
  std::optional<int> fold{};  // Held out.
  Split split{};
  Schedule schedule{};
  // With the split, these two name the run. The digest covers its other inputs, such as the weights
  // that it starts from.
  std::string recipe_text{};
  std::string inputs_digest{};
  Lineage inherited{};  // The images that those weights saw, and notes on them.

  std::function<absl::StatusOr<TrainedWeights>(const Resumption&)> optimise{};
  // It is given the weights as they will be stored, in float16.
  std::function<absl::StatusOr<FinalValidation>(const nn::TensorFile&)> validate{};
};

struct RunOutput {
  std::filesystem::path path{};  // Of the weights to write.
  double checkpoint_every_s = 30;
  // Called before each step with the number of steps in all. An error stops the run.
  std::function<absl::Status(const History&, int steps)> progress{};
};

struct TrainingOutcome {
  Lineage lineage{};
  History history{};  // Empty if the weights were there already.
};

// Goes on from the checkpoint if there is one. If the weights exist and came from the same task it
// does nothing; weights or a checkpoint of another task are an error, and are left alone.
absl::StatusOr<TrainingOutcome> Train(const TrainingTask& task, const RunOutput& output);

// Where a run keeps its state until it is done.
std::filesystem::path CheckpointPath(const std::filesystem::path& weights);

}  // namespace symbench::learning
