#include "detectors/neural/checkpoints.h"

#include <chrono>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "io/file.h"
#include "nn/safetensors.h"

namespace symbench {

std::filesystem::path CheckpointPath(const std::filesystem::path& weights) {
  return std::filesystem::path(weights).replace_extension(".checkpoint");
}

absl::StatusOr<std::optional<Weights>> ReadEarlier(const std::filesystem::path& path,
                                                   const std::string& run) {
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return std::nullopt;
  ASSIGN_OR_RETURN(Weights earlier, ReadWeights(path));
  if (earlier.file.metadata[kRunKey] == run) return earlier;
  return absl::AlreadyExistsError(
      absl::StrCat(path.string(), " comes from another recipe, other data or another start. ",
                   "Remove it, or choose another folder"));
}

absl::StatusOr<TrainedWeights> RunWithCheckpoints(
    const RunOutput& output, const std::string& run, int steps,
    const std::function<absl::StatusOr<TrainedWeights>(const Resumption&)>& train) {
  using Clock = std::chrono::steady_clock;
  const std::filesystem::path path = CheckpointPath(output.path);
  ASSIGN_OR_RETURN(const std::optional<Weights> checkpoint, ReadEarlier(path, run));
  std::optional<Clock::time_point> saved;
  const auto observe = [&](const nn::History& history, const auto& serialise) -> absl::Status {
    const std::chrono::duration<double> period(output.checkpoint_every_s);
    if (!saved || Clock::now() - *saved >= period) {
      RETURN_IF_ERROR(WriteFile(path, serialise({{kRunKey, run}})));
      saved = Clock::now();
    }
    return output.progress ? output.progress(history, steps) : absl::OkStatus();
  };
  absl::StatusOr<TrainedWeights> trained =
      train({checkpoint ? std::optional(checkpoint->file) : std::nullopt, observe});
  if (trained.ok()) return trained;
  const std::string kept =
      saved || checkpoint ? ". The last good state is in " + path.string() : "";
  return absl::Status(trained.status().code(),
                      absl::StrCat("training stopped: ", trained.status().message(), kept));
}

absl::Status FinishRun(const std::filesystem::path& path, const nn::TensorFile& weights) {
  RETURN_IF_ERROR(WriteFile(path, nn::SerialiseSafetensors(weights)));
  std::error_code ignored;
  std::filesystem::remove(CheckpointPath(path), ignored);
  return absl::OkStatus();
}

}  // namespace symbench
