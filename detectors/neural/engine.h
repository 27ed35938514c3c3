// The door to LibTorch: all that the rest of the program asks of tensors.
//
// Loading LibTorch takes a quarter of a second and 150 MB, which no other command should pay. So
// the code behind this interface is a shared library, built into the program as a file and opened
// on first use (load_engine.h).

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/neural/recipe.h"
#include "nn/tensor_file.h"
#include "opencv2/core/mat.hpp"

namespace symbench {

// A network with its weights, ready for inference on one core from several threads at once.
class Model {
 public:
  virtual ~Model() = default;

  // The main output for a normalised RGB input, resized to `size`.
  virtual absl::StatusOr<cv::Mat1f> Run(const cv::Mat3f& input, cv::Size size) const = 0;
};

// One input with what the network should say about it, all of one size.
struct Example {
  cv::Mat3f input{};
  cv::Mat1f target{};
  cv::Mat1f weight{};   // WF1's, for Target::kBand; else the target again.
  cv::Mat1f classes{};  // For the class loss; else empty.
};

// How a run is kept, and taken up again.
struct Resumption {
  std::optional<nn::TensorFile> checkpoint{};
  // Called between steps. `checkpoint` gives the state so far as a safetensors file with this
  // metadata.
  std::function<absl::Status(const nn::History&,
                             const std::function<std::string(const Settings&)>& checkpoint)>
      observe{};
};

struct TrainingJob {
  Recipe recipe{};
  std::string device = "cpu";
  int threads = 1;
  Precision precision = Precision::kFastest;

  // Where to begin: the checkpoint, or the first of these that is present, or else random weights.
  Resumption resumption{};
  std::optional<nn::TensorFile> start{};
  std::optional<nn::TensorFile> backbone{};  // Its tensors become those under "backbone.".

  std::function<absl::StatusOr<std::vector<Example>>(int step)> batch{};
  std::function<absl::StatusOr<double>(const Model&)> validate{};
};

struct TrainedWeights {
  std::string safetensors{};  // Those that validated best, with float16 kernels and no metadata.
  nn::History history{};
  Precision precision = Precision::kFloat32;  // As used; never kFastest.
};

class Engine {
 public:
  virtual ~Engine() = default;

  // An error names the first tensor that does not fit. The model keeps no view of the file.
  virtual absl::StatusOr<std::unique_ptr<Model>> Load(const Architecture& architecture,
                                                      const nn::TensorFile& weights,
                                                      Precision precision) const = 0;

  virtual absl::StatusOr<TrainedWeights> Train(const TrainingJob& job) const = 0;
};

}  // namespace symbench

// The shared library's one entry point.
extern "C" const symbench::Engine* SymbenchEngine();
