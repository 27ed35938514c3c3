#include "learning/losses.h"

#include <cmath>
#include <vector>

#include "ATen/ops/tensor.h"
#include "ATen/ops/zeros.h"
#include "gtest/gtest.h"

namespace symbench::learning {
namespace {

nn::Tensor Row(const std::vector<float>& values) { return at::tensor(values).view({1, 1, 1, -1}); }

TEST(LossesTest, MatchCasesWorkedByHand) {
  const double ln2 = std::log(2);
  // Predicting the first two pixels: TP = 3, FP = 1 and the weights sum to 5.
  EXPECT_NEAR(SoftF1Loss(Row({30, 30, -30}), Row({1, 0, 1}), Row({3, 0, 2})).item<double>(),
              1 - 6.0 / 9, 1e-6);
  EXPECT_NEAR(FocalLoss(Row({0, 0}), Row({1, 0})).item<double>(), (0.95 + 0.05) / 2 * ln2 / 4,
              1e-6);
  EXPECT_NEAR(FocalLoss(Row({0}), Row({1})).item<double>(), 0.95 * ln2 / 4, 1e-6);
  EXPECT_NEAR(ClassLoss(at::zeros({1, 4, 1, 2}), Row({0, 3})[0], 0.01).item<double>(),
              (0.01 + 1) / 2 * 2 * ln2 / 3.01, 1e-6);
}

}  // namespace
}  // namespace symbench::learning
