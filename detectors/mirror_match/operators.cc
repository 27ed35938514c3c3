#include "detectors/mirror_match/operators.h"

#include <functional>
#include <memory>
#include <utility>

#include "ATen/ops/empty.h"
#include "ATen/ops/zeros.h"
#include "torch/csrc/autograd/function.h"
#include "torch/csrc/autograd/functions/utils.h"

namespace symbench::detectors::mirror_match {
namespace {

using nn::Tensor;
using torch::autograd::variable_list;

// Adds to the input's gradient what the output's implies.
using Adjoint = std::function<void(const float* out_gradient, float* gradient)>;

class AdjointNode : public torch::autograd::Node {
 public:
  AdjointNode(const nn::Tensor& input, Adjoint adjoint)
      : Node(torch::autograd::collect_next_edges(input)),
        shape_(input.sizes().vec()),
        adjoint_(std::move(adjoint)) {}

 private:
  variable_list apply(variable_list&& gradients) override {
    const nn::Tensor gradient = at::zeros(shape_);
    adjoint_(gradients[0].contiguous().const_data_ptr<float>(), gradient.mutable_data_ptr<float>());
    return {gradient};
  }

  nn::Shape shape_;
  Adjoint adjoint_;
};

nn::Tensor AsGrid(const nn::Tensor& features) {
  return features.permute({0, 2, 3, 1}).cpu().contiguous();
}

// Records how `out` came from `grid`, and gives it as feature maps on the device.
nn::Tensor Finish(const nn::Tensor& grid, const nn::Tensor& out, Adjoint adjoint,
                  at::Device device) {
  if (torch::autograd::compute_requires_grad(grid)) {
    torch::autograd::set_history(out, std::make_shared<AdjointNode>(grid, std::move(adjoint)));
  }
  return out.to(device).permute({0, 3, 1, 2});
}

}  // namespace

nn::Tensor Correlated(const nn::Tensor& features, const Mirroring& mirroring) {
  const nn::Tensor grid = AsGrid(features);
  const GridShape shape = {static_cast<int>(grid.size(0) * grid.size(1)),
                           static_cast<int>(grid.size(2)), static_cast<int>(grid.size(3) / kLanes)};
  const nn::Tensor out =
      at::empty({grid.size(0), grid.size(1), grid.size(2), int64_t{kBands} * kLanes});
  Correlate(grid.const_data_ptr<float>(), shape, mirroring, out.mutable_data_ptr<float>());
  const auto adjoint = [values = grid.detach(), shape, mirroring](const float* above,
                                                                  float* below) {
    CorrelateBack(values.const_data_ptr<float>(), shape, mirroring, above, below);
  };
  return Finish(grid, out, adjoint, features.device());
}

nn::Tensor Resampled(const nn::Tensor& features, const Resampling& resampling) {
  const nn::Tensor grid = AsGrid(features);
  const nn::Tensor out = at::empty({1, resampling.rows, resampling.columns, grid.size(3)});
  Resample(grid.const_data_ptr<float>(), resampling, out.mutable_data_ptr<float>());
  return Finish(
      grid, out, [=](const float* above, float* below) { ResampleBack(above, resampling, below); },
      features.device());
}

}  // namespace symbench::detectors::mirror_match
