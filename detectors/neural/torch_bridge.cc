#include "detectors/neural/torch_bridge.h"

#include <dlfcn.h>

#include "ATen/detail/CUDAHooksInterface.h"
#include "ATen/ops/from_blob.h"
#include "nn/stored_weights.h"

namespace symbench {

nn::Tensor ViewOf(const cv::Mat& image) {
  const auto row = static_cast<int64_t>(image.step1());
  return at::from_blob(image.data, {image.rows, image.cols, image.channels()},
                       {row, image.channels(), 1});
}

at::Device FindDevice(const std::string& name) {
  if (name == "cpu") return at::kCPU;
  if (dlopen("libtorch_cuda.so", RTLD_NOW) == nullptr || !at::detail::getCUDAHooks().hasCUDA()) {
    throw Failure{absl::FailedPreconditionError(
        "--device " + name +
        " needs a GPU and a CUDA build of LibTorch; the pinned build is for "
        "the CPU. See docs/training.md")};
  }
  return {name};
}

TrainedWeights TrainResumably(const nn::Layout& layout, nn::TrainingTask task,
                              const Resumption& resumption,
                              const std::function<nn::NamedTensors()>& first) {
  task.observe = [&](const nn::TrainingState& state) {
    OrThrow(resumption.observe(state.history, [&](const Settings& metadata) {
      return nn::SaveTensors(nn::PackState(state), metadata);
    }));
  };
  const nn::TrainingState state = nn::Train(
      layout, task,
      resumption.checkpoint ? nn::UnpackState(layout, nn::ViewTensors(*resumption.checkpoint))
                            : nn::TrainingState{.weights = first()});
  return {nn::SaveTensors(nn::HalveKernels(state.best)), state.history,
          task.arithmetic == at::kFloat ? Precision::kFloat32 : Precision::kBfloat16};
}

}  // namespace symbench
