// The pretrained backbones that training leaves as they are, and their features.

#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <unordered_map>
#include "detectors/networks/engine.h"
#include "learning/architecture.h"
#include "nn/folded.h"

namespace symbench::detectors::networks {

// The channels of the features, or of the image where nothing is frozen.
int InputChannels(learning::Frozen kind);

class FrozenBackbone : public Backbone {
 public:
  // The tensors are named as on Hugging Face. Throws, naming the tensor, if one does not fit.
  FrozenBackbone(learning::Frozen kind, const nn::NamedTensors& weights,
                 const nn::FoldedOptions& options, size_t cache_bytes);

  // [1, channel, y, x] for a normalised RGB image. May be called from several threads at once.
  nn::Tensor Features(const cv::Mat3f& input) const;

 private:
  std::function<nn::Tensor(const nn::Tensor& rgb)> run_;
  size_t cache_bytes_;

  mutable std::mutex mutex_;
  mutable std::unordered_map<std::string, nn::Tensor> cache_;  // By the hash of the input.
  mutable std::deque<std::string> oldest_first_;
  mutable size_t cached_bytes_ = 0;
};

}  // namespace symbench::detectors::networks
