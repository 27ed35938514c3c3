#include "detectors/mirror_match/weights.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace symbench::detectors::mirror_match {
namespace {

absl::StatusOr<ModelRecord> Parse(Settings metadata, const Settings& changes) {
  const auto recipe = metadata.extract("design");
  const auto confidence = metadata.extract("confidence");
  if (recipe.empty() || confidence.empty()) {
    return absl::InvalidArgumentError(
        "it was not written by `symbench train mirror_match` or `mirror_match_fast`");
  }
  ModelRecord record;
  ASSIGN_OR_RETURN(record.recipe, ParseRecipe(recipe.mapped(), changes));
  ASSIGN_OR_RETURN(record.confidence, Confidence::Parse(confidence.mapped()));
  ASSIGN_OR_RETURN(record.lineage, learning::ParseLineage(std::move(metadata)));
  return record;
}

}  // namespace

Settings MetadataOf(const Recipe& recipe, const Confidence& confidence) {
  return {{"design", RecipeText(recipe)}, {"confidence", confidence.Text()}};
}

absl::StatusOr<ModelRecord> RecordOf(const learning::Weights& weights, const Settings& changes) {
  absl::StatusOr<ModelRecord> record = Parse(weights.file.metadata, changes);
  if (record.ok()) return record;
  return absl::InvalidArgumentError(absl::StrCat(weights.name, ": ", record.status().message()));
}

}  // namespace symbench::detectors::mirror_match
