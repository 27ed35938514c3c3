// All that the published networks ask of tensors. The code behind it is in the plugin
// (platform/plugin.h).

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "learning/example.h"
#include "learning/recipe.h"
#include "learning/resumption.h"
#include "nn/tensor_file.h"
#include "opencv2/core/mat.hpp"
#include "platform/plugin.h"

namespace symbench::detectors::networks {

// A frozen backbone, which several models may share. It keeps its latest features, so that an input
// which comes again costs nothing. Only the engine looks inside it.
class Backbone {
 public:
  virtual ~Backbone() = default;
};

// A network with its weights, ready for inference from several threads at once.
class Model {
 public:
  virtual ~Model() = default;

  // The main output for a normalised RGB input, resized to `size`.
  virtual absl::StatusOr<cv::Mat1f> Run(const cv::Mat3f& input, cv::Size size) const = 0;
};

struct TrainingJob {
  learning::Recipe recipe{};
  learning::Compute compute{};

  // Where to begin: the checkpoint, or the first of these that is present, or else random weights.
  learning::Resumption resumption{};
  std::optional<nn::TensorFile> start{};
  std::optional<nn::TensorFile> backbone{};  // Its tensors become those under "backbone.".

  std::shared_ptr<const Backbone> frozen{};  // If the recipe has one.

  std::function<absl::StatusOr<std::vector<learning::Example>>(int step)> batch{};
  std::function<absl::StatusOr<double>(const Model&)> validate{};
};

class Engine {
 public:
  virtual ~Engine() = default;

  // It keeps up to `cache_bytes` of features, and no view of the file.
  virtual absl::StatusOr<std::shared_ptr<const Backbone>> LoadBackbone(
      learning::Frozen kind, const nn::TensorFile& weights, const learning::Compute& compute,
      size_t cache_bytes) const = 0;

  // `frozen` is the backbone that the architecture names, or null. An error names the first tensor
  // that does not fit. The model keeps no view of the file.
  virtual absl::StatusOr<std::unique_ptr<Model>> Load(
      const learning::Architecture& architecture, const nn::TensorFile& weights,
      const learning::Compute& compute, std::shared_ptr<const Backbone> frozen = nullptr) const = 0;

  // The random weights that training starts from, as a safetensors file.
  virtual absl::StatusOr<std::string> RandomWeights(
      const learning::Architecture& architecture) const = 0;

  virtual absl::StatusOr<learning::TrainedWeights> Train(const TrainingJob& job) const = 0;
};

// The first call loads LibTorch. May be called from several threads at once.
inline absl::StatusOr<const Engine*> LoadEngine() {
  return platform::LoadFromPlugin<Engine>("SymbenchNetworksEngine");
}

}  // namespace symbench::detectors::networks
