// A file of weights, and what it records about their training. Reading one needs no LibTorch.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "learning/lineage.h"
#include "learning/recipe.h"
#include "nn/tensor_file.h"

namespace symbench::learning {

struct TrainingRecord : Lineage {
  Recipe recipe{};
};

// The recipe as the metadata of a safetensors file, to go beside LineageMetadata.
Settings RecipeMetadata(const Recipe& recipe);

struct Weights {
  std::string name{};  // For messages.
  std::string hash{};  // Of the file.
  nn::TensorFile file{};
  std::optional<TrainingRecord> record{};  // Absent in a file that symbench did not write.
};

// What results record of the weights: their file's stem and short hash.
std::string WeightsFingerprint(const Weights& weights);

// Reads safetensors, or a PyTorch checkpoint. `bytes` must outlive the result. Errors begin with
// the name.
absl::StatusOr<Weights> ParseWeights(std::string name, std::string_view bytes);

absl::StatusOr<Weights> ReadWeights(const std::filesystem::path& path);

// Such as "unet_fold0.safetensors", or "unet.safetensors" if no fold was held out.
std::string WeightsFileName(std::string_view recipe, std::optional<int> fold);

// Files that are built into the program, by name. One that is not there is empty.
using BuiltInFiles = std::function<std::string_view(std::string_view)>;

// The weights that `source` names: those among `files` for a recipe of that name, by fold; or a
// file; or all the *.safetensors in a folder. Never empty.
absl::StatusOr<std::vector<Weights>> FindWeights(const std::string& source,
                                                 const BuiltInFiles& files);

// An ImageNet model from a file, or else from Hugging Face's cache by its name.
absl::StatusOr<Weights> FindBackbone(const std::string& name);

}  // namespace symbench::learning
