#include "learning/weights.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/hash.h"
#include "core/status_macros.h"
#include "datasets/dataset.h"
#include "nn/pytorch_checkpoint.h"
#include "nn/safetensors.h"
#include "platform/file.h"
#include "platform/hub.h"

namespace symbench::learning {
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

absl::StatusOr<std::vector<Weights>> ShippedWeights(const std::string& recipe,
                                                    const BuiltInFiles& files) {
  std::vector<Weights> all;
  for (int fold = 0; fold < datasets::kFolds; ++fold) {
    const std::string name = WeightsFileName(recipe, fold);
    if (files(name).empty()) continue;
    ASSIGN_OR_RETURN(all.emplace_back(), ParseWeights(name, files(name)));
  }
  return all;
}

absl::StatusOr<std::vector<Weights>> WeightsIn(const std::filesystem::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<std::filesystem::path> paths, platform::ListFolder(folder));
  std::vector<Weights> all;
  for (const std::filesystem::path& path : paths) {
    if (platform::Extension(path) != ".safetensors") continue;
    ASSIGN_OR_RETURN(all.emplace_back(), ReadWeights(path));
  }
  if (all.empty()) return absl::NotFoundError(folder.string() + " holds no *.safetensors file");
  return all;
}

}  // namespace

Settings RecipeMetadata(const Recipe& recipe) { return {{"recipe", RecipeText(recipe)}}; }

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
  ASSIGN_OR_RETURN(std::string content, platform::ReadFile(path));
  const auto bytes = std::make_shared<const std::string>(std::move(content));
  ASSIGN_OR_RETURN(Weights weights, ParseWeights(path.string(), *bytes));
  if (!weights.file.storage) weights.file.storage = bytes;
  return weights;
}

std::string WeightsFileName(std::string_view recipe, std::optional<int> fold) {
  return absl::StrCat(recipe, fold ? absl::StrCat("_fold", *fold) : "", ".safetensors");
}

absl::StatusOr<std::vector<Weights>> FindWeights(const std::string& source,
                                                 const BuiltInFiles& files) {
  ASSIGN_OR_RETURN(std::vector<Weights> all, ShippedWeights(source, files));
  if (!all.empty()) return all;
  if (std::error_code ignored; std::filesystem::is_directory(source, ignored))
    return WeightsIn(source);
  ASSIGN_OR_RETURN(all.emplace_back(), ReadWeights(source));
  return all;
}

absl::StatusOr<Weights> FindBackbone(const std::string& name) {
  if (std::error_code ignored; std::filesystem::exists(name, ignored)) return ReadWeights(name);
  ASSIGN_OR_RETURN(const std::filesystem::path path, platform::FindHubModel(name));
  return ReadWeights(path);
}

}  // namespace symbench::learning
