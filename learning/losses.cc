#include "learning/losses.h"

#include "ATen/core/Reduction.h"
#include "ATen/ops/binary_cross_entropy_with_logits.h"

namespace symbench::learning {

nn::Tensor CrossEntropy(const nn::Tensor& logits, const nn::Tensor& target) {
  return at::binary_cross_entropy_with_logits(logits, target);
}

nn::Tensor SoftF1Loss(const nn::Tensor& logits, const nn::Tensor& target,
                      const nn::Tensor& weight) {
  const auto total = [](const nn::Tensor& map) { return map.flatten(1).sum(1); };
  const nn::Tensor map = logits.sigmoid();
  const nn::Tensor hits = total(map * weight);
  const nn::Tensor false_alarms = total(map * (1 - target));
  return 1 - (2 * hits / (hits + false_alarms + total(weight) + 1e-6)).mean();
}

nn::Tensor FocalLoss(const nn::Tensor& logits, const nn::Tensor& target) {
  const nn::Tensor map = logits.sigmoid();
  const nn::Tensor wrong = map + target - 2 * map * target;
  const nn::Tensor entropy =
      at::binary_cross_entropy_with_logits(logits, target, {}, {}, at::Reduction::None);
  return ((0.05 + 0.9 * target) * wrong.square() * entropy).mean();
}

nn::Tensor ClassLoss(const nn::Tensor& logits, const nn::Tensor& classes,
                     double background_weight) {
  const nn::Tensor index = classes.unsqueeze(1).to(at::kLong);
  const nn::Tensor entropy = -logits.log_softmax(1).gather(1, index);
  const nn::Tensor weight = 1 - (1 - background_weight) * index.eq(0).to(at::kFloat);
  return (weight * entropy).mean() / (static_cast<double>(logits.size(1) - 1) + background_weight);
}

}  // namespace symbench::learning
