// For the code in the plugin (platform/plugin.h): between LibTorch's tensors and exceptions on one
// side, and OpenCV's images and statuses on the other.

#pragma once

#include <exception>
#include <functional>
#include <utility>

#include "absl/status/statusor.h"
#include "core/device.h"
#include "learning/optimiser.h"
#include "learning/resumption.h"
#include "nn/tensor.h"
#include "opencv2/core/mat.hpp"

namespace symbench::learning {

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

// While it lives, LibTorch's operators use this many threads when called from this thread. Unlike
// at::set_num_threads, it leaves the other threads of the process as they are.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ~ThreadLimit();
  ThreadLimit(const ThreadLimit&) = delete;
  ThreadLimit& operator=(const ThreadLimit&) = delete;

 private:
  int openmp_before_ = 0;
  int mkl_before_ = 0;
};

// Runs `body` on this many threads, and converts its exceptions to errors.
template <typename Body>
auto Guarded(const Body& body, int threads = 1) -> absl::StatusOr<decltype(body())> {
  const ThreadLimit limit(threads);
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

// Throws if CUDA is asked for and this build or this machine lacks it.
at::Device FindDevice(Device device);

// Optimises from the checkpoint if there is one, and else from what `initial_weights` gives.
TrainedWeights OptimiseResumably(const nn::Layout& layout, Objective objective,
                                 const Resumption& resumption,
                                 const std::function<nn::NamedTensors()>& initial_weights);

}  // namespace symbench::learning
