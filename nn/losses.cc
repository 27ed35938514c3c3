#include "nn/losses.h"

#include "ATen/core/Reduction.h"
#include "ATen/ops/binary_cross_entropy_with_logits.h"

namespace symbench::nn {

Tensor CrossEntropy(const Tensor& logits, const Tensor& target) {
  return at::binary_cross_entropy_with_logits(logits, target);
}

Tensor SoftF1Loss(const Tensor& logits, const Tensor& target, const Tensor& weight) {
  const auto total = [](const Tensor& map) { return map.flatten(1).sum(1); };
  const Tensor map = logits.sigmoid();
  const Tensor hits = total(map * weight);
  const Tensor false_alarms = total(map * (1 - target));
  return 1 - (2 * hits / (hits + false_alarms + total(weight) + 1e-6)).mean();
}

Tensor FocalLoss(const Tensor& logits, const Tensor& target) {
  const Tensor map = logits.sigmoid();
  const Tensor wrong = map + target - 2 * map * target;
  const Tensor entropy =
      at::binary_cross_entropy_with_logits(logits, target, {}, {}, at::Reduction::None);
  return ((0.05 + 0.9 * target) * wrong.square() * entropy).mean();
}

Tensor ClassLoss(const Tensor& logits, const Tensor& classes, double background_weight) {
  const Tensor index = classes.unsqueeze(1).to(at::kLong);
  const Tensor entropy = -logits.log_softmax(1).gather(1, index);
  const Tensor weight = 1 - (1 - background_weight) * index.eq(0).to(at::kFloat);
  return (weight * entropy).mean() / (static_cast<double>(logits.size(1) - 1) + background_weight);
}

}  // namespace symbench::nn
