#include "learning/torch_bridge.h"

#include <omp.h>

#include "ATen/Parallel.h"
#include "ATen/detail/CUDAHooksInterface.h"
#include "ATen/ops/from_blob.h"
#include "mkl_service.h"
#include "nn/stored_weights.h"

namespace symbench::learning {

ThreadLimit::ThreadLimit(int threads) {
  // LibTorch sets each thread's count at its first operator, which would undo the limit.
  at::internal::lazy_init_num_threads();
  openmp_before_ = omp_get_max_threads();
  omp_set_num_threads(threads);
  mkl_before_ = mkl_set_num_threads_local(threads);
}

ThreadLimit::~ThreadLimit() {
  omp_set_num_threads(openmp_before_);
  mkl_set_num_threads_local(mkl_before_);
}

nn::Tensor ViewOf(const cv::Mat& image) {
  const auto row = static_cast<int64_t>(image.step1());
  return at::from_blob(image.data, {image.rows, image.cols, image.channels()},
                       {row, image.channels(), 1});
}

at::Device FindDevice(Device device) {
  if (device == Device::kCpu) return at::kCPU;
  if (at::detail::getCUDAHooks().hasCUDA()) return at::kCUDA;
  throw Failure{absl::FailedPreconditionError(
      "--device cuda needs a GPU and the CUDA build of LibTorch, which SYMBENCH_CUDA=1 selects. "
      "See docs/install.md")};
}

TrainedWeights OptimiseResumably(const nn::Layout& layout, Objective objective,
                                 const Resumption& resumption,
                                 const std::function<nn::NamedTensors()>& initial_weights) {
  objective.observe = [&](const TrainingState& state) {
    OrThrow(resumption.observe(state.history, [&](const Settings& metadata) {
      return nn::SaveTensors(PackState(state), metadata);
    }));
  };
  const TrainingState state =
      Optimise(layout, objective,
               resumption.checkpoint ? UnpackState(layout, nn::ViewTensors(*resumption.checkpoint))
                                     : TrainingState{.weights = initial_weights()});
  return {nn::SaveTensors(nn::HalveKernels(state.best)), state.history,
          objective.arithmetic == at::kFloat ? Precision::kFloat32 : Precision::kBfloat16};
}

}  // namespace symbench::learning
