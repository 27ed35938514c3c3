// The recipes and the trained weights that are built into the program.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "learning/recipe.h"
#include "learning/weights.h"

namespace symbench::detectors::networks {

const std::vector<std::string>& RecipeNames();

// A built-in recipe by name, or a file whose name ends in .recipe, with `changes` on top. A line
// `like = NAME` takes every setting that is not given from that built-in recipe.
absl::StatusOr<learning::Recipe> FindRecipe(const std::string& name, Settings changes = {});

// FindWeights of learning/weights.h, among the shipped weights of the networks.
absl::StatusOr<std::vector<learning::Weights>> FindNetworkWeights(const std::string& source);

// Of those, the ones that held out `fold`, or else the first.
absl::StatusOr<learning::Weights> FindStart(const std::string& source, std::optional<int> fold);

}  // namespace symbench::detectors::networks
