#include "detectors/mirror_match/design.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/recipe_file.h"

namespace symbench::mirror_match {
namespace {

using setting::Choice, setting::Field, setting::Number;

std::vector<Field> FieldsOf(Design& design) {
  nn::Schedule& schedule = design.schedule;
  return {
      Number("blocks", design.blocks, 0, 12),
      Number("tokens", design.tokens, 16, 2500),
      Choice("matching", design.matching, {"none", "cues", "learned", "both"}),
      Number("angles", design.angles, 2, 36),
      Number("oblique_step", design.oblique_step, 1.0, 3.0),
      Choice("glances", design.glances, {"one", "mirrored"}),
      Number("copies", design.copies, 0, 16),
      Number("scenes", design.scenes, 0, 20'000),
      Number("turned_share", design.turned_share, 0.0, 1.0),
      Number("cropped_share", design.cropped_share, 0.0, 1.0),
      Number("scene_share", design.scene_share, 0.0, 1.0),
      Number("zoom", design.zoom, 0.0, 1.0),
      Number("dropout", design.dropout, 0.0, 0.9),
      Number("token_dropout", design.token_dropout, 0.0, 0.9),
      Number("token_noise", design.token_noise, 0.0, 10.0),
      Number("batch", design.batch, 1, 64),
      Number("validate_every", design.validate_every, 2, 100),
      Number("steps", schedule.steps, 1, 10'000'000),
      Number("rate", schedule.rate, 0.0, 1.0),
      Number("weight_decay", schedule.weight_decay, 0.0, 1.0),
      Number("validations", schedule.validations, 1, 10'000),
      Number("seed", schedule.seed, 0, 1'000'000'000),
      Number("oblique_handicap", design.oblique_handicap, 0.0, 10.0),
      Number("map_logit", design.map_logit, -10.0, 10.0),
      Number("map_adaptation", design.map_adaptation, 0.0, 1.0),
      Number("axis_bonus", design.axis_bonus, 0.0, 10.0),
      Number("ridge_cut", design.ridge_cut, 0.01, 0.99),
      Number("least_agreement", design.least_agreement, 0.0, 1.0),
      Number("least_confidence", design.least_confidence, 0.0, 1.0),
  };
}

}  // namespace

bool IsDesignName(std::string_view name) { return name == kName || name == kFastName; }

absl::StatusOr<Design> FindDesign(std::string_view name, Settings changes) {
  return ParseDesign(MirrorMatchRecipe(absl::StrCat(name, ".recipe")), std::move(changes));
}

std::string DesignText(const Design& design) {
  Design copy = design;
  return FieldsText(FieldsOf(copy));
}

absl::StatusOr<Design> ParseDesign(std::string_view text, Settings changes) {
  ASSIGN_OR_RETURN(Settings settings, ParseSettings(text, "the design"));
  changes.merge(settings);
  Design design;
  RETURN_IF_ERROR(ReadFields(FieldsOf(design), changes));
  if (design.angles % 2 != 0) return absl::InvalidArgumentError("angles must be even");
  if (design.turned_share + design.cropped_share + design.scene_share > 1) {
    return absl::InvalidArgumentError("turned_share, cropped_share and scene_share sum to over 1");
  }
  return design;
}

}  // namespace symbench::mirror_match
