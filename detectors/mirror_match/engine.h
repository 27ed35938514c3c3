// All that mirror_match asks of tensors. The code behind it is in the plugin (platform/plugin.h).

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/mirror_match/logits.h"
#include "detectors/mirror_match/recipe.h"
#include "learning/resumption.h"
#include "platform/plugin.h"

namespace symbench::detectors::mirror_match {

// Both may be called from several threads at once, and use one core each.
class Backbone {
 public:
  virtual ~Backbone() = default;

  // For an 8-bit grey or BGR image, a grid of tokens that spans it, each of mean 0 and
  // variance 1.
  virtual absl::StatusOr<cv::Mat> Tokens(const cv::Mat& pixels) const = 0;
};

class Head {
 public:
  virtual ~Head() = default;

  virtual absl::StatusOr<std::vector<Logits>> Run(const Features& features,
                                                  const std::vector<Window>& windows) const = 0;
};

struct HeadJob {
  Recipe recipe{};
  Device device = Device::kCpu;
  learning::Resumption resumption{};
  cv::Mat1f token_sample{};  // One training token a row, to take each channel's scale from.
  std::function<std::vector<Example>(int step)> batch{};
  std::function<absl::StatusOr<double>(const Head&)> validate{};
};

// Errors of loading name the first tensor that does not fit.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual absl::StatusOr<std::unique_ptr<Backbone>> LoadBackbone(const Recipe& recipe,
                                                                 const nn::TensorFile& weights,
                                                                 Device device) const = 0;
  virtual absl::StatusOr<std::unique_ptr<Head>> LoadHead(const Recipe& recipe,
                                                         const nn::TensorFile& weights,
                                                         Device device) const = 0;
  virtual absl::StatusOr<learning::TrainedWeights> Train(const HeadJob& job) const = 0;
};

// The first call loads LibTorch. May be called from several threads at once.
inline absl::StatusOr<const Engine*> LoadEngine() {
  return platform::LoadFromPlugin<Engine>("SymbenchMirrorMatchEngine");
}

}  // namespace symbench::detectors::mirror_match
