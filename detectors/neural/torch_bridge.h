// For the code behind an engine: between LibTorch's tensors and exceptions on one side, and
// OpenCV's images and statuses on the other.

#pragma once

#include <exception>
#include <functional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "detectors/neural/engine.h"
#include "nn/training.h"

namespace symbench {

// Carries the error of a callback through the training loop.
struct Failure {
  absl::Status status;
};

inline void OrThrow(const absl::Status& status) {
  if (!status.ok()) throw Failure{status};
}

template <typename T>
T OrThrow(absl::StatusOr<T> value) {
  OrThrow(value.status());
  return *std::move(value);
}

template <typename Body>
auto Guarded(const Body& body) -> absl::StatusOr<decltype(body())> {
  try {
    return body();
  } catch (const Failure& failure) {
    return failure.status;
  } catch (const c10::Error& error) {
    return absl::InternalError(error.what_without_backtrace());
  } catch (const std::exception& error) {
    return absl::InvalidArgumentError(error.what());
  }
}

// A view of an image of floats, as [y, x, channel].
nn::Tensor ViewOf(const cv::Mat& image);

// Throws if it is "cuda" and there is none.
at::Device FindDevice(const std::string& name);

// Runs the task from the checkpoint if there is one, and else from the weights that `first` gives.
TrainedWeights TrainResumably(const nn::Layout& layout, nn::TrainingTask task,
                              const Resumption& resumption,
                              const std::function<nn::NamedTensors()>& first);

}  // namespace symbench
