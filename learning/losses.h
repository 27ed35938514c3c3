// Losses for maps. Logits and targets have the shape [batch, 1, y, x], and targets lie in [0, 1].

#pragma once

#include "nn/tensor.h"

namespace symbench::learning {

// The mean over pixels.
nn::Tensor CrossEntropy(const nn::Tensor& logits, const nn::Tensor& target);

// One minus the mean over images of PIX2PER's WF1, where `weight` is the sum of the weights of
// the axes on a pixel. With the target as the weight it is the soft Dice loss.
nn::Tensor SoftF1Loss(const nn::Tensor& logits, const nn::Tensor& target, const nn::Tensor& weight);

// The focal loss of Lin et al. (2017) with alpha = 0.95 and gamma = 2, for soft targets.
nn::Tensor FocalLoss(const nn::Tensor& logits, const nn::Tensor& target);

// EquiSym's auxiliary loss: the mean over pixels of w(class) * cross-entropy, over the sum of w.
// `classes` is [batch, y, x]; class 0 has `background_weight` and every other has weight 1.
nn::Tensor ClassLoss(const nn::Tensor& logits, const nn::Tensor& classes, double background_weight);

}  // namespace symbench::learning
