#include "learning/trainer.h"

#include <chrono>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "learning/weights.h"
#include "nn/safetensors.h"
#include "platform/file.h"

namespace symbench::learning {
namespace {

// The metadata entry that names all that a run depends on.
constexpr const char* kRunKey = "run";

// The file at `path` if there is one. It is an error if that comes from another run.
absl::StatusOr<std::optional<Weights>> ReadEarlier(const std::filesystem::path& path,
                                                   const std::string& run) {
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return std::nullopt;
  ASSIGN_OR_RETURN(Weights earlier, ReadWeights(path));
  if (earlier.file.metadata[kRunKey] == run) return earlier;
  return absl::AlreadyExistsError(
      absl::StrCat(path.string(), " comes from another recipe, other data or another start. ",
                   "Remove it, or choose another folder"));
}

absl::StatusOr<TrainedWeights> OptimiseWithCheckpoints(const TrainingTask& task,
                                                       const RunOutput& output,
                                                       const std::string& run) {
  using Clock = std::chrono::steady_clock;
  const std::filesystem::path path = CheckpointPath(output.path);
  ASSIGN_OR_RETURN(const std::optional<Weights> checkpoint, ReadEarlier(path, run));
  std::optional<Clock::time_point> saved;
  const auto observe = [&](const History& history, const auto& serialise) -> absl::Status {
    const std::chrono::duration<double> period(output.checkpoint_every_s);
    if (!saved || Clock::now() - *saved >= period) {
      RETURN_IF_ERROR(platform::WriteFile(path, serialise({{kRunKey, run}})));
      saved = Clock::now();
    }
    return output.progress ? output.progress(history, task.schedule.steps) : absl::OkStatus();
  };
  absl::StatusOr<TrainedWeights> trained =
      task.optimise({checkpoint ? std::optional(checkpoint->file) : std::nullopt, observe});
  if (trained.ok()) return trained;
  const std::string kept =
      saved || checkpoint ? ". The last good state is in " + path.string() : "";
  return absl::Status(trained.status().code(),
                      absl::StrCat("training stopped: ", trained.status().message(), kept));
}

Lineage LineageOf(const TrainingTask& task, const std::string& run,
                  const FinalValidation& validation, Precision precision) {
  Lineage lineage = task.inherited;
  lineage.fold = task.fold;
  lineage.calibration = validation.calibration;
  for (const std::string& hash : task.split.hashes) lineage.seen.insert(ShortHash(hash));
  std::set<Signature> signatures(lineage.signatures.begin(), lineage.signatures.end());
  signatures.insert(task.split.signatures.begin(), task.split.signatures.end());
  lineage.signatures.assign(signatures.begin(), signatures.end());
  lineage.notes.insert({{kRunKey, run},
                        {"precision", PrecisionNames()[static_cast<int>(precision)]},
                        {"training_images", absl::StrCat(task.split.training.size())},
                        {"validation_images", absl::StrCat(task.split.validation.size())}});
  for (const auto& [name, score] : validation.scores) {
    lineage.notes["validation_" + name] = absl::StrCat(score);
  }
  return lineage;
}

}  // namespace

std::filesystem::path CheckpointPath(const std::filesystem::path& weights) {
  return std::filesystem::path(weights).replace_extension(".checkpoint");
}

absl::StatusOr<TrainingOutcome> Train(const TrainingTask& task, const RunOutput& output) {
  const std::string run = Sha256Of({task.recipe_text, task.split.digest, task.inputs_digest});
  ASSIGN_OR_RETURN(const std::optional<Weights> finished, ReadEarlier(output.path, run));
  if (finished) {
    ASSIGN_OR_RETURN(Lineage lineage, ParseLineage(finished->file.metadata));
    return TrainingOutcome{std::move(lineage)};
  }
  ASSIGN_OR_RETURN(const TrainedWeights trained, OptimiseWithCheckpoints(task, output, run));
  ASSIGN_OR_RETURN(nn::TensorFile file, nn::ParseSafetensors(trained.safetensors));
  ASSIGN_OR_RETURN(FinalValidation validation, task.validate(file));
  const Lineage lineage = LineageOf(task, run, validation, trained.precision);
  file.metadata = LineageMetadata(lineage);
  file.metadata.merge(validation.metadata);
  RETURN_IF_ERROR(platform::WriteFile(output.path, nn::SerialiseSafetensors(file)));
  std::error_code ignored;
  std::filesystem::remove(CheckpointPath(output.path), ignored);
  return TrainingOutcome{lineage, trained.history};
}

}  // namespace symbench::learning
