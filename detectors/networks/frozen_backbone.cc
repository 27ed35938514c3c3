#include "detectors/networks/frozen_backbone.h"

#include <sys/mman.h>
#include <memory>
#include <new>
#include "ATen/ops/cat.h"
#include "ATen/ops/from_blob.h"
#include "ATen/ops/layer_norm.h"
#include "core/hash.h"
#include "detectors/networks/dense_perceptron/network.h"
#include "learning/torch_bridge.h"
#include "nn/dinov2.h"
#include "nn/resnet.h"

namespace symbench::detectors::networks {
namespace {

constexpr int kResNetStages = 3;
constexpr int kDinov2Blocks = 9;

// A copy with its channels last. Thousands of kept tensors among the short-lived ones of training
// would fragment the heap to three times their size.
nn::Tensor CopyOutsideHeap(const nn::Tensor& features) {
  const size_t bytes = features.nbytes();
  void* const memory =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  const nn::Tensor cells = features.permute({0, 2, 3, 1});
  return at::from_blob(
             memory, cells.sizes(), [bytes](void* start) { munmap(start, bytes); },
             cells.scalar_type())
      .copy_(cells)
      .permute({0, 3, 1, 2});
}

// The last stage alone is too sparse and too coarse to place an axis without being trained further.
// The one before has larger values, so each is scaled to unit mean square.
nn::Tensor VggFeatures(nn::Layers& layers, const nn::Tensor& input) {
  const std::vector<nn::Tensor> stages = VggTrunk(layers, {}, "", input);
  const auto scaled = [](const nn::Tensor& x) {
    return x * (x.square().mean({1, 2, 3}, true) + 1e-6).rsqrt();
  };
  return at::cat({scaled(stages[3]), scaled(stages[4])}, 1);
}

// From [y, x, 3] to [1, channel, y, x].
std::function<nn::Tensor(const nn::Tensor&)> PrepareBackbone(learning::Frozen kind,
                                                             const nn::NamedTensors& weights,
                                                             const nn::FoldedOptions& options) {
  if (kind == learning::Frozen::kDinov2) {
    return [dinov2 = std::make_shared<nn::Dinov2>(weights, kDinov2Blocks, options)](
               const nn::Tensor& rgb) {
      // A few tokens are a hundred times as long as the rest.
      return at::layer_norm(dinov2->Run(rgb), nn::Dinov2::kChannels)
          .unsqueeze(0)
          .permute({0, 3, 1, 2});
    };
  }
  const nn::Network network = [kind](nn::Layers& layers, const nn::Tensor& input) {
    if (kind == learning::Frozen::kVgg16) return std::vector{VggFeatures(layers, input)};
    nn::ResNet resnet = nn::ResNet50();
    resnet.stages.resize(kResNetStages);
    return std::vector{nn::RunResNet(layers, resnet, input).back()};
  };
  const nn::Layout layout = nn::LayoutOf(network);
  return [folded = std::make_shared<nn::FoldedNetwork>(
              network, layout, nn::MatchWeights(layout, weights), options)](const nn::Tensor& rgb) {
    return folded->Run(rgb.unsqueeze(0).permute({0, 3, 1, 2}))[0];
  };
}

}  // namespace

int InputChannels(learning::Frozen kind) {
  switch (kind) {
    case learning::Frozen::kResNet50:
    case learning::Frozen::kVgg16:
      return 1024;
    case learning::Frozen::kDinov2:
      return nn::Dinov2::kChannels;
    case learning::Frozen::kNone:
      break;
  }
  return 3;
}

FrozenBackbone::FrozenBackbone(learning::Frozen kind, const nn::NamedTensors& weights,
                               const nn::FoldedOptions& options, size_t cache_bytes)
    : run_(PrepareBackbone(kind, weights, options)), cache_bytes_(cache_bytes) {}

nn::Tensor FrozenBackbone::Features(const cv::Mat3f& input) const {
  CV_Assert(input.isContinuous());
  const std::string key =
      Sha256({input.ptr<char>(), input.total() * input.elemSize()}) + std::to_string(input.cols);
  if (const std::scoped_lock lock(mutex_); cache_.contains(key)) return cache_.at(key);

  nn::Tensor features = run_(learning::ViewOf(input));
  if (features.is_cpu()) features = CopyOutsideHeap(features);
  const std::scoped_lock lock(mutex_);
  if (!cache_.emplace(key, features).second) return features;
  oldest_first_.push_back(key);
  for (cached_bytes_ += features.nbytes(); cached_bytes_ > cache_bytes_; oldest_first_.pop_front())
    cached_bytes_ -= cache_.extract(oldest_first_.front()).mapped().nbytes();
  return features;
}

}  // namespace symbench::detectors::networks
