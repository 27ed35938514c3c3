#include "detectors/neural/weights.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "io/file.h"
#include "io/hash.h"
#include "nn/pytorch_checkpoint.h"
#include "nn/safetensors.h"

namespace symbench {
namespace {

absl::StatusOr<TrainingRecord> ParseRecord(Settings metadata) {
  ASSIGN_OR_RETURN(const Settings settings, ParseSettings(metadata["recipe"], "its recipe"));
  ASSIGN_OR_RETURN(const Recipe recipe, MakeRecipe(settings));
  metadata.erase("recipe");
  ASSIGN_OR_RETURN(const Lineage lineage, ParseLineage(std::move(metadata)));
  return TrainingRecord{lineage, recipe};
}

absl::Status Parse(std::string_view bytes, Weights& weights) {
  ASSIGN_OR_RETURN(weights.file, nn::IsPyTorchCheckpoint(bytes) ? nn::ParsePyTorchCheckpoint(bytes)
                                                                : nn::ParseSafetensors(bytes));
  if (weights.file.metadata.contains("recipe")) {
    ASSIGN_OR_RETURN(weights.record, ParseRecord(weights.file.metadata));
  }
  return absl::OkStatus();
}

}  // namespace

Settings MetadataOf(const TrainingRecord& record) {
  Settings metadata = LineageMetadata(record);
  metadata["recipe"] = RecipeText(record.recipe);
  return metadata;
}

std::string WeightsFingerprint(const Weights& weights) {
  return absl::StrCat(std::filesystem::path(weights.name).stem().string(), " ",
                      ShortHash(weights.hash));
}

absl::StatusOr<Weights> ParseWeights(std::string name, std::string_view bytes) {
  Weights weights = {.name = std::move(name), .hash = Sha256(bytes)};
  if (const absl::Status status = Parse(bytes, weights); !status.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(weights.name, ": ", status.message()));
  }
  return weights;
}

absl::StatusOr<Weights> ReadWeights(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(std::string content, ReadFile(path));
  const auto bytes = std::make_shared<const std::string>(std::move(content));
  ASSIGN_OR_RETURN(Weights weights, ParseWeights(path.string(), *bytes));
  if (!weights.file.storage) weights.file.storage = bytes;
  return weights;
}

}  // namespace symbench
