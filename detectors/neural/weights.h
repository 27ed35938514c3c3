// A file of weights, and what it records about their training. Reading one needs no LibTorch.

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "detectors/neural/lineage.h"
#include "detectors/neural/recipe.h"
#include "nn/tensor_file.h"

namespace symbench {

struct TrainingRecord : Lineage {
  Recipe recipe{};
};

// The record as the metadata of a safetensors file.
Settings MetadataOf(const TrainingRecord& record);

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

}  // namespace symbench
