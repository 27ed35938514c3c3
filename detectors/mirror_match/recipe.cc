#include "detectors/mirror_match/recipe.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/recipe_file.h"

namespace symbench::detectors::mirror_match {
namespace {

using setting::Choice, setting::Field, setting::Number;

std::vector<Field> FieldsOf(Recipe& recipe) {
  learning::Schedule& schedule = recipe.schedule;
  return {
      Number("blocks", recipe.blocks, 0, 12),
      Number("tokens", recipe.tokens, 16, 2500),
      Choice("matching", recipe.matching, {"none", "cues", "learned", "both"}),
      Number("angles", recipe.angles, 2, 36),
      Number("oblique_step", recipe.oblique_step, 1.0, 3.0),
      Choice("glances", recipe.views, {"one", "mirrored"}),
      Number("copies", recipe.copies, 0, 16),
      Number("scenes", recipe.scenes, 0, 20'000),
      Number("turned_share", recipe.rotated_share, 0.0, 1.0),
      Number("cropped_share", recipe.cropped_share, 0.0, 1.0),
      Number("scene_share", recipe.scene_share, 0.0, 1.0),
      Number("zoom", recipe.zoom, 0.0, 1.0),
      Number("dropout", recipe.dropout, 0.0, 0.9),
      Number("token_dropout", recipe.token_dropout, 0.0, 0.9),
      Number("token_noise", recipe.token_noise, 0.0, 10.0),
      Number("batch", recipe.batch, 1, 64),
      Number("validate_every", recipe.validate_every, 2, 100),
      Number("steps", schedule.steps, 1, 10'000'000),
      Number("rate", schedule.rate, 0.0, 1.0),
      Number("weight_decay", schedule.weight_decay, 0.0, 1.0),
      Number("validations", schedule.validations, 1, 10'000),
      Number("seed", schedule.seed, 0, 1'000'000'000),
      Number("oblique_handicap", recipe.oblique_penalty, 0.0, 10.0),
      Number("map_logit", recipe.map_logit, -10.0, 10.0),
      Number("map_adaptation", recipe.map_adaptation, 0.0, 1.0),
      Number("axis_bonus", recipe.axis_bonus, 0.0, 10.0),
      Number("ridge_cut", recipe.ridge_cut, 0.01, 0.99),
      Number("least_agreement", recipe.min_agreement, 0.0, 1.0),
      Number("least_confidence", recipe.min_confidence, 0.0, 1.0),
  };
}

}  // namespace

bool IsRecipeName(std::string_view name) { return name == kName || name == kFastName; }

absl::StatusOr<Recipe> FindRecipe(std::string_view name, Settings changes) {
  return ParseRecipe(MirrorMatchRecipe(absl::StrCat(name, ".recipe")), std::move(changes));
}

std::string RecipeText(const Recipe& recipe) {
  Recipe copy = recipe;
  return FieldsText(FieldsOf(copy));
}

absl::StatusOr<Recipe> ParseRecipe(std::string_view text, Settings changes) {
  ASSIGN_OR_RETURN(Settings settings, ParseSettings(text, "the recipe"));
  changes.merge(settings);
  Recipe recipe;
  RETURN_IF_ERROR(ReadFields(FieldsOf(recipe), changes));
  if (recipe.angles % 2 != 0) return absl::InvalidArgumentError("angles must be even");
  if (recipe.rotated_share + recipe.cropped_share + recipe.scene_share > 1) {
    return absl::InvalidArgumentError("turned_share, cropped_share and scene_share sum to over 1");
  }
  return recipe;
}

}  // namespace symbench::detectors::mirror_match
