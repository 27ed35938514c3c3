// A file of weights, and what it records about their training. Reading one needs no LibTorch.

#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/prediction.h"
#include "detectors/neural/recipe.h"
#include "nn/tensor_file.h"

namespace symbench {

struct TrainingRecord {
  Recipe recipe{};
  std::optional<int> fold{};  // The fold of the recipe's data set that was held out.
  // The ShortHash of every picture that the weights, or those they started from, were trained,
  // validated or calibrated on.
  std::set<std::string> seen{};
  std::optional<Calibration> calibration{};
  // Facts for people: the validation score, the numbers of images, the precision.
  Settings notes{};
};

// The first 64 bits of a content hash.
std::string ShortHash(std::string_view hash);

// The record as the metadata of a safetensors file.
Settings MetadataOf(const TrainingRecord& record);

struct Weights {
  std::string name{};  // For messages.
  std::string hash{};  // Of the file.
  nn::TensorFile file{};
  std::optional<TrainingRecord> record{};  // Absent in a file that symbench did not write.
};

// Reads safetensors, or a PyTorch checkpoint. `bytes` must outlive the result. Errors begin with
// the name.
absl::StatusOr<Weights> ParseWeights(std::string name, std::string_view bytes);

absl::StatusOr<Weights> ReadWeights(const std::filesystem::path& path);

}  // namespace symbench
