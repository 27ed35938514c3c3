#include "detectors/networks/shipped.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "detectors/networks/shipped_file.h"
#include "platform/file.h"

namespace symbench::detectors::networks {
namespace {

absl::StatusOr<std::string> BuiltInRecipe(const std::string& name) {
  const std::string_view text = ShippedFile(name + ".recipe");
  if (text.empty()) return UnknownName("recipe", name, RecipeNames());
  return std::string(text);
}

}  // namespace

const std::vector<std::string>& RecipeNames() {
  static const auto& names = *new std::vector<std::string>{"dense_perceptron",
                                                           "dense_perceptron_published",
                                                           "dense_perceptron_rotation",
                                                           "dinov2",
                                                           "equisym",
                                                           "equisym_published",
                                                           "equisym_rotation",
                                                           "equisym_rotation_published",
                                                           "pmcnet",
                                                           "pmcnet_published",
                                                           "resnet50",
                                                           "resnet50_published",
                                                           "unet",
                                                           "unet_equal_steps",
                                                           "unet_pretrained",
                                                           "unet_pretrained_published",
                                                           "unet_published",
                                                           "unet_scratch"};
  return names;
}

absl::StatusOr<learning::Recipe> FindRecipe(const std::string& name, Settings changes) {
  ASSIGN_OR_RETURN(std::string text, platform::Extension(name) == ".recipe"
                                         ? platform::ReadFile(name)
                                         : BuiltInRecipe(name));
  while (true) {
    ASSIGN_OR_RETURN(Settings settings, ParseSettings(DecodeText(std::move(text)), name));
    if (settings.empty()) {
      return absl::InvalidArgumentError(
          name + " is empty; expected lines of `name = value`, such as `like = unet`");
    }
    const auto like = settings.extract("like");
    changes.merge(settings);
    if (like.empty()) break;
    ASSIGN_OR_RETURN(text, BuiltInRecipe(like.mapped()));
  }
  absl::StatusOr<learning::Recipe> recipe = learning::MakeRecipe(changes);
  if (recipe.ok()) return recipe;
  return absl::InvalidArgumentError(absl::StrCat(name, ": ", recipe.status().message()));
}

absl::StatusOr<std::vector<learning::Weights>> FindNetworkWeights(const std::string& source) {
  return learning::FindWeights(source, ShippedFile);
}

absl::StatusOr<learning::Weights> FindStart(const std::string& source, std::optional<int> fold) {
  ASSIGN_OR_RETURN(const std::vector<learning::Weights> all, FindNetworkWeights(source));
  const auto same = std::ranges::find_if(all, [&](const learning::Weights& weights) {
    return weights.record && weights.record->fold == fold;
  });
  return same == all.end() ? all.front() : *same;
}

}  // namespace symbench::detectors::networks
