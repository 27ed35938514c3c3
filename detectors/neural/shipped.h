// The recipes and the trained weights that are built into the program.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/neural/recipe.h"
#include "detectors/neural/weights.h"

namespace symbench {

const std::vector<std::string>& RecipeNames();

// A built-in recipe by name, or a file whose name ends in .recipe, with `changes` on top. A line
// `like = NAME` takes every setting that is not given from that built-in recipe.
absl::StatusOr<Recipe> FindRecipe(const std::string& name, Settings changes = {});

// Such as "unet_fold0.safetensors", or "unet.safetensors" if no fold was held out.
std::string WeightsFileName(std::string_view recipe, std::optional<int> fold);

// The weights that `source` names: those shipped for a built-in recipe, by fold; or a file; or all
// the *.safetensors in a folder. Never empty.
absl::StatusOr<std::vector<Weights>> FindWeights(const std::string& source);

// The same among other built-in files, given by name; a file that is not there is empty.
using BuiltInFiles = std::function<std::string_view(std::string_view)>;
absl::StatusOr<std::vector<Weights>> FindWeights(const std::string& source,
                                                 const BuiltInFiles& files);

// Of those, the ones that held out `fold`, or else the first.
absl::StatusOr<Weights> FindStart(const std::string& source, std::optional<int> fold);

// An ImageNet model from a file, or else from Hugging Face's cache by its name.
absl::StatusOr<Weights> FindBackbone(const std::string& name);

}  // namespace symbench
