// DINOv2-small (Oquab et al., 2023), a vision transformer, for inference.

#pragma once

#include "nn/folded.h"

namespace symbench::nn {

class Dinov2 {
 public:
  static constexpr int kPatchPx = 14;
  static constexpr int kChannels = 384;

  // Its first `blocks` blocks, 1 to 12, from tensors named as in facebook/dinov2-small. Throws,
  // naming the tensor, if one is missing or has another shape.
  Dinov2(const NamedTensors& published, int blocks, const FoldedOptions& options = {});

  // From normalised RGB [y, x, 3], with sides that are multiples of kPatchPx, the last block's
  // token of each patch, [y, x, kChannels]. May be called from several threads at once.
  Tensor Run(const Tensor& rgb) const;

 private:
  FoldedNetwork network_;
};

}  // namespace symbench::nn
