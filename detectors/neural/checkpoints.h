// The files of a training run: its checkpoint while it lasts, and its weights when it is done.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "detectors/neural/engine.h"
#include "detectors/neural/weights.h"

namespace symbench {

// The metadata entry that names all that a run depends on.
inline constexpr const char* kRunKey = "run";

struct RunOutput {
  std::filesystem::path path{};  // Of the weights to write.
  double checkpoint_every_s = 30;
  // Called before each step with the number of steps in all. An error stops the run.
  std::function<absl::Status(const nn::History&, int steps)> progress{};
};

// Where a run keeps its state until it is done.
std::filesystem::path CheckpointPath(const std::filesystem::path& weights);

// The file at `path` if there is one. It is an error if that comes from another run.
absl::StatusOr<std::optional<Weights>> ReadEarlier(const std::filesystem::path& path,
                                                   const std::string& run);

// Calls `train` with the run's checkpoint, if any, and with an observer that renews it.
absl::StatusOr<TrainedWeights> RunWithCheckpoints(
    const RunOutput& output, const std::string& run, int steps,
    const std::function<absl::StatusOr<TrainedWeights>(const Resumption&)>& train);

// Writes the weights and removes their checkpoint.
absl::Status FinishRun(const std::filesystem::path& path, const nn::TensorFile& weights);

}  // namespace symbench
