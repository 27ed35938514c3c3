// All that mirror_match asks of tensors. The code behind it is a shared library that is opened on
// first use, for the reason that detectors/neural/engine.h gives.

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/mirror_match/answer.h"
#include "detectors/mirror_match/design.h"
#include "detectors/neural/engine.h"

namespace symbench::mirror_match {

// Both may be called from several threads at once, and use one core each.
class Backbone {
 public:
  virtual ~Backbone() = default;

  // For an 8-bit grey or BGR picture, a grid of tokens that spans it, each of mean 0 and
  // variance 1.
  virtual absl::StatusOr<cv::Mat> Tokens(const cv::Mat& pixels) const = 0;
};

class Head {
 public:
  virtual ~Head() = default;

  virtual absl::StatusOr<std::vector<Answer>> Run(const Look& look,
                                                  const std::vector<Window>& windows) const = 0;
};

struct HeadJob {
  Design design{};
  std::string device = "cpu";
  Resumption resumption{};
  cv::Mat1f token_sample{};  // One training token a row, to take each channel's scale from.
  std::function<std::vector<Example>(int step)> batch{};
  std::function<absl::StatusOr<double>(const Head&)> validate{};
};

// Errors of loading name the first tensor that does not fit.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual absl::StatusOr<std::unique_ptr<Backbone>> LoadBackbone(
      const Design& design, const nn::TensorFile& weights) const = 0;
  virtual absl::StatusOr<std::unique_ptr<Head>> LoadHead(const Design& design,
                                                         const nn::TensorFile& weights) const = 0;
  virtual absl::StatusOr<TrainedWeights> Train(const HeadJob& job) const = 0;
};

}  // namespace symbench::mirror_match

// The shared library's one entry point.
extern "C" const symbench::mirror_match::Engine* SymbenchMirrorMatchEngine();
