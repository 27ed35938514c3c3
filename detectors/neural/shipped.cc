#include "detectors/neural/shipped.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "datasets/dataset.h"
#include "detectors/neural/shipped_file.h"
#include "io/file.h"
#include "io/hub/hub.h"
#include "io/text.h"

namespace symbench {
namespace {

absl::StatusOr<std::string> BuiltInRecipe(const std::string& name) {
  const std::string_view text = ShippedFile(name + ".recipe");
  if (text.empty()) return UnknownName("recipe", name, RecipeNames());
  return std::string(text);
}

absl::StatusOr<std::vector<Weights>> ShippedWeights(const std::string& recipe,
                                                    const BuiltInFiles& files) {
  std::vector<Weights> all;
  for (int fold = 0; fold < kFolds; ++fold) {
    const std::string name = WeightsFileName(recipe, fold);
    if (files(name).empty()) continue;
    ASSIGN_OR_RETURN(all.emplace_back(), ParseWeights(name, files(name)));
  }
  return all;
}

absl::StatusOr<std::vector<Weights>> WeightsIn(const std::filesystem::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<std::filesystem::path> paths, ListFolder(folder));
  std::vector<Weights> all;
  for (const std::filesystem::path& path : paths) {
    if (Extension(path) != ".safetensors") continue;
    ASSIGN_OR_RETURN(all.emplace_back(), ReadWeights(path));
  }
  if (all.empty()) return absl::NotFoundError(folder.string() + " holds no *.safetensors file");
  return all;
}

}  // namespace

const std::vector<std::string>& RecipeNames() {
  static const auto& names = *new std::vector<std::string>{
      "dense_perceptron", "dense_perceptron_published", "equisym",        "equisym_published",
      "equisym_rotation", "equisym_rotation_published", "pmcnet",         "pmcnet_published",
      "resnet50",         "resnet50_published",         "unet",           "unet_equal_steps",
      "unet_pretrained",  "unet_pretrained_published",  "unet_published", "unet_scratch"};
  return names;
}

absl::StatusOr<Recipe> FindRecipe(const std::string& name, Settings changes) {
  ASSIGN_OR_RETURN(std::string text,
                   Extension(name) == ".recipe" ? ReadFile(name) : BuiltInRecipe(name));
  while (true) {
    ASSIGN_OR_RETURN(Settings settings, ParseSettings(DecodeText(std::move(text)), name));
    const auto like = settings.extract("like");
    changes.merge(settings);
    if (like.empty()) break;
    ASSIGN_OR_RETURN(text, BuiltInRecipe(like.mapped()));
  }
  absl::StatusOr<Recipe> recipe = MakeRecipe(changes);
  if (recipe.ok()) return recipe;
  return absl::InvalidArgumentError(absl::StrCat(name, ": ", recipe.status().message()));
}

std::string WeightsFileName(std::string_view recipe, std::optional<int> fold) {
  return absl::StrCat(recipe, fold ? absl::StrCat("_fold", *fold) : "", ".safetensors");
}

absl::StatusOr<std::vector<Weights>> FindWeights(const std::string& source) {
  return FindWeights(source, ShippedFile);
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

absl::StatusOr<Weights> FindStart(const std::string& source, std::optional<int> fold) {
  ASSIGN_OR_RETURN(const std::vector<Weights> all, FindWeights(source));
  const auto same = std::ranges::find_if(
      all, [&](const Weights& weights) { return weights.record && weights.record->fold == fold; });
  return same == all.end() ? all.front() : *same;
}

absl::StatusOr<Weights> FindBackbone(const std::string& name) {
  if (std::error_code ignored; std::filesystem::exists(name, ignored)) return ReadWeights(name);
  ASSIGN_OR_RETURN(const std::filesystem::path path, FindHubModel(name));
  return ReadWeights(path);
}

}  // namespace symbench
