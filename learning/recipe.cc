#include "learning/recipe.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/names.h"
#include "core/status_macros.h"

namespace symbench::learning {
namespace {

using setting::Choice, setting::Field, setting::Number, setting::Text;

std::vector<Field> FieldsOf(Recipe& recipe) {
  Architecture& architecture = recipe.architecture;
  Augmentation& augmentation = recipe.augmentation;
  Schedule& schedule = recipe.schedule;
  return {
      Text("network", architecture.network),
      Choice("symmetry", architecture.symmetry, {"reflection", "rotation"}),
      Number("width", architecture.width, 1, 128),
      Number("max_width", architecture.max_width, 1, 1024),
      Number("max_blocks", architecture.max_blocks, 1, 23),
      Number("head_width", architecture.head_width, 1, 512),
      Number("atrous_rate", architecture.atrous_rate, 1, 64),
      Number("polar_radius", architecture.polar_radius, 1, 16),
      Number("dropout", architecture.dropout, 0.0, 1.0),
      Choice("frozen", architecture.frozen, {"none", "resnet50", "vgg16", "dinov2"}),
      Number("decoder_scale", architecture.decoder_scale, 1, 2),
      Number("patch_px", architecture.patch_px, 1, 2),
      Number("side_px", recipe.side_px, 16, 1024),
      Choice("fit", recipe.fit, {"stretch", "pad", "own_size"}),
      Choice("fill", recipe.fill, {"black", "mean", "edge"}),
      Choice("views", recipe.views, {"one", "mirrored"}),
      Text("dataset", recipe.dataset),
      Number("scenes", recipe.scenes, 10, 999'999),
      Text("start", recipe.start),
      Text("backbone", recipe.backbone),
      Number("window_px", recipe.window_px, 0, 1024),
      Number("mirror", augmentation.mirror, 0.0, 1.0),
      Number("upside_down", augmentation.vertical_flip, 0.0, 1.0),
      Number("quarter_turn", augmentation.quarter_turn, 0.0, 1.0),
      Number("tilt_deg", augmentation.tilt_deg, 0.0, 180.0),
      Number("zoom", augmentation.zoom, 0.0, 0.75),
      Number("shift", augmentation.shift, 0.0, 0.5),
      Number("jitter", augmentation.jitter, 0.0, 0.5),
      Number("recolour", augmentation.recolour, 0.0, 1.0),
      Number("fixed_views", recipe.fixed_views, 0, 1000),
      Choice("target", recipe.target, {"band", "blurred", "clipped", "gaussian"}),
      Number("band_px", recipe.band_px, 1, 1000),
      Choice("loss", recipe.loss, {"cross_entropy", "dice", "wf1", "focal", "squared_error"}),
      Number("class_loss", recipe.class_loss, 0.0, 1000.0),
      Number("batch", recipe.batch, 2, 256),
      Number("epochs", recipe.epochs, 0, 1000),
      Number("steps", schedule.steps, 1, 10'000'000),
      Choice("optimiser", schedule.optimiser, {"adam", "muon"}),
      Number("rate", schedule.rate, 0.0, 1e30),
      Choice("decay", schedule.decay, {"none", "linear", "polynomial", "tenths"}),
      Number("weight_decay", schedule.weight_decay, 0.0, 1.0),
      Number("validations", schedule.validations, 1, 10'000),
      Choice("validation", recipe.validation, {"wf1", "dilation_f1"}),
      Number("seed", schedule.seed, 0, 1'000'000'000),
  };
}

// The rules that join several settings.
absl::Status Check(const Recipe& recipe) {
  const Architecture& architecture = recipe.architecture;
  const std::string& network = architecture.network;
  const std::vector<std::string> networks = {"dense_perceptron", "dinov2",   "equisym",
                                             "pmcnet",           "resnet50", "unet"};
  if (std::ranges::count(networks, network) == 0) return UnknownName("network", network, networks);
  const bool whole_fields =
      (architecture.width | architecture.max_width | architecture.head_width) % 16 == 0;
  const bool frozen = architecture.frozen != Frozen::kNone;
  const std::pair<bool, const char*> faults[] = {
      {network == "unet" && (recipe.side_px | recipe.window_px) % (16 * architecture.patch_px) != 0,
       "unet needs side_px and window_px to be multiples of 16 times patch_px"},
      {(network == "unet" || network == "equisym") && frozen,
       "unet and equisym have no frozen backbone"},
      {(network == "dinov2") != (architecture.frozen == Frozen::kDinov2),
       "network = dinov2 and frozen = dinov2 go together"},
      {network == "dinov2" &&
           (recipe.side_px % 14 != 0 || recipe.window_px % 14 != 0 || recipe.fit == Fit::kOwnSize),
       "dinov2 needs side_px and window_px to be multiples of 14, and cannot have fit = own_size"},
      {frozen && !recipe.backbone.empty(), "give frozen or backbone, not both"},
      {(network == "unet" || network == "pmcnet") && recipe.fit == Fit::kOwnSize,
       "unet and pmcnet cannot have fit = own_size"},
      {network == "equisym" && !whole_fields,
       "equisym needs width, max_width and head_width to be multiples of 16"},
      {network != "equisym" && recipe.class_loss != 0, "only equisym has a class_loss"},
      {recipe.window_px != 0 && (recipe.window_px < 16 || recipe.window_px > recipe.side_px),
       "window_px must be 0, or from 16 to side_px"},
      {architecture.symmetry == Symmetry::kRotation && recipe.validation == Validation::kWf1,
       "symmetry = rotation needs validation = dilation_f1"},
      {!recipe.start.empty() && !recipe.backbone.empty(), "give start or backbone, not both"},
  };
  for (const auto& [found, message] : faults) {
    if (found) return absl::InvalidArgumentError(message);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Recipe> MakeRecipe(const Settings& settings) {
  Recipe recipe;
  RETURN_IF_ERROR(ReadFields(FieldsOf(recipe), settings));
  RETURN_IF_ERROR(Check(recipe));
  return recipe;
}

std::string RecipeText(const Recipe& recipe) {
  Recipe copy = recipe;
  return FieldsText(FieldsOf(copy));
}

}  // namespace symbench::learning
