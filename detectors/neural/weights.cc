#include "detectors/neural/weights.h"

#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/status_macros.h"
#include "io/file.h"
#include "io/hash.h"
#include "nn/pytorch_checkpoint.h"
#include "nn/safetensors.h"

namespace symbench {
namespace {

// Takes the entry out of the metadata. One that is absent gives nothing.
absl::StatusOr<std::optional<double>> TakeNumber(Settings& metadata, const std::string& name,
                                                 double high) {
  const auto entry = metadata.extract(name);
  if (entry.empty()) return std::nullopt;
  double value = 0;
  if (absl::SimpleAtod(entry.mapped(), &value) && value >= 0 && value <= high) return value;
  return absl::InvalidArgumentError(
      absl::StrCat("its ", name, " is '", entry.mapped(), "', but must be from 0 to ", high));
}

absl::StatusOr<TrainingRecord> ParseRecord(Settings metadata) {
  TrainingRecord record;
  ASSIGN_OR_RETURN(const Settings settings, ParseSettings(metadata["recipe"], "its recipe"));
  ASSIGN_OR_RETURN(record.recipe, MakeRecipe(settings));
  record.seen = absl::StrSplit(metadata["seen"], ' ', absl::SkipEmpty());
  ASSIGN_OR_RETURN(record.fold, TakeNumber(metadata, "fold", 1000));
  ASSIGN_OR_RETURN(const auto threshold, TakeNumber(metadata, "map_threshold", 1));
  ASSIGN_OR_RETURN(const auto least_score, TakeNumber(metadata, "least_segment_score", 1));
  if (threshold && least_score) record.calibration = Calibration{*threshold, *least_score};
  metadata.erase("recipe");
  metadata.erase("seen");
  record.notes = std::move(metadata);
  return record;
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

std::string ShortHash(std::string_view hash) { return std::string(hash.substr(0, 16)); }

Settings MetadataOf(const TrainingRecord& record) {
  Settings metadata = record.notes;
  metadata["recipe"] = RecipeText(record.recipe);
  metadata["seen"] = absl::StrJoin(record.seen, " ");
  if (record.fold) metadata["fold"] = absl::StrCat(*record.fold);
  if (record.calibration) {
    metadata["map_threshold"] = absl::StrCat(record.calibration->map_threshold);
    metadata["least_segment_score"] = absl::StrCat(record.calibration->least_segment_score);
  }
  return metadata;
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
