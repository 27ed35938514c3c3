// The tests of this package that need LibTorch's headers, in one file to save compile time.

#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "ATen/CPUGeneratorImpl.h"
#include "ATen/Parallel.h"
#include "ATen/ops/empty.h"
#include "ATen/ops/eye.h"
#include "ATen/ops/linalg_matrix_rank.h"
#include "ATen/ops/tensor.h"
#include "ATen/ops/zeros.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nn/losses.h"
#include "nn/safetensors.h"
#include "nn/stored_weights.h"
#include "nn/training.h"

namespace symbench::nn {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

Tensor Noise(at::IntArrayRef shape, int seed = 1) {
  return at::empty(shape).normal_(0, 1, at::detail::createCPUGenerator(seed));
}

Tensor Row(const std::vector<float>& values) { return at::tensor(values).view({1, 1, 1, -1}); }

double Difference(const Tensor& a, const Tensor& b) { return (a - b).abs().max().item<double>(); }

std::vector<Tensor> Tiny(Layers& layers, const Tensor& input) {
  const Tensor hidden = layers.Convolve(
      input, {.name = "first", .channels = 8, .size = 3, .norm = "norm", .relu = true});
  return {layers.Convolve(layers.Dropout(hidden, 0.1), {.name = "last", .bias = true})};
}

class TrainingTest : public testing::Test {
 protected:
  TrainingTest() { at::set_num_threads(1); }

  TrainingState Fresh() const { return {.weights = StartingWeights(layout_, 1)}; }

  // Is the first channel brighter than the second?
  static Tensor Loss(Layers& layers, int step) {
    const Tensor input = Noise({4, 3, 8, 8}, step);
    const Tensor target = (input.narrow(1, 0, 1) > input.narrow(1, 1, 1)).to(at::kFloat);
    return CrossEntropy(Tiny(layers, input)[0].to(at::kFloat), target);
  }

  const Layout layout_ = LayoutOf(Tiny);
  TrainingTask task_ = {
      .schedule = {.steps = 60, .rate = 0.05, .decay = Decay::kLinear, .validations = 3},
      .loss = Loss,
      .validate = [](const NamedTensors& weights) {
        return weights.at("last.bias").item<double>();
      }};
};

TEST_F(TrainingTest, ATinyNetworkLearnsInFloatAndInBfloat16) {
  for (const at::ScalarType arithmetic : {at::kFloat, at::kBFloat16}) {
    task_.arithmetic = arithmetic;
    const History history = Train(layout_, task_, Fresh()).history;
    EXPECT_GT(history.losses.front(), 0.6);  // Guessing gives ln 2.
    EXPECT_LT(history.losses.back(), 0.2);
  }
}

TEST_F(TrainingTest, ARunResumedFromAnyCheckpointEqualsAnUnbrokenOne) {
  std::vector<std::string> checkpoints;
  task_.observe = [&](const TrainingState& state) {
    checkpoints.push_back(SaveTensors(PackState(state)));
  };
  const std::string unbroken = SaveTensors(PackState(Train(layout_, task_, Fresh())));
  task_.observe = nullptr;
  for (const int step : {0, 1, 20, 33, 59}) {
    const TrainingState state =
        UnpackState(layout_, ViewTensors(*ParseSafetensors(checkpoints[step])));
    EXPECT_TRUE(SaveTensors(PackState(Train(layout_, task_, state))) == unbroken) << step;
  }
}

TEST_F(TrainingTest, KeepsTheWeightsThatValidatedBest) {
  std::vector<std::string> offered;
  task_.validate = [&](const NamedTensors& weights) {
    offered.push_back(SaveTensors(weights));
    return offered.size() == 2 ? 1.0 : 0.0;
  };
  const NamedTensors best = Train(layout_, task_, Fresh()).best;
  EXPECT_TRUE(SaveTensors(best) == offered.at(1));
}

TEST_F(TrainingTest, ANanLossStopsBeforeItsStateIsShown) {
  task_.loss = [](Layers& layers, int step) { return Loss(layers, step) * (step == 5 ? NAN : 1); };
  size_t last_shown = 0;
  task_.observe = [&](const TrainingState& state) { last_shown = state.history.losses.size(); };
  EXPECT_THAT([&] { Train(layout_, task_, Fresh()); },
              ThrowsMessage<std::runtime_error>(HasSubstr("not finite at step 6")));
  EXPECT_EQ(last_shown, 4);
}

TEST(LayoutTest, WeightsThatDoNotFitAreNamedWithBothShapes) {
  const Layout layout = LayoutOf(Tiny);
  const auto fails_with = [&](const Tensor& kernel, const std::string& message) {
    NamedTensors weights = StartingWeights(layout, 1);
    weights.erase("first.weight");
    if (kernel.defined()) weights["first.weight"] = kernel;
    EXPECT_THAT([&] { MatchWeights(layout, weights); },
                ThrowsMessage<std::invalid_argument>(
                    AllOf(HasSubstr("'first.weight'"), HasSubstr(message))));
  };
  fails_with(at::zeros({4, 3, 3, 3}),
             "has shape 4x3x3x3, but the network needs it with shape 8x3x3x3");
  fails_with({}, "is missing");
  fails_with(at::zeros({8, 3, 3, 3}) / 0, "NaN");
}

TEST(LayoutTest, RowsStartOrthonormalWhereAsked) {
  const Layout layout = {
      .parameters = {{"w", {.shape = {8, 8, 8}, .deviation = 1, .orthonormal_rows = true}}}};
  const Tensor rows = StartingWeights(layout, 1).at("w").flatten(1);
  EXPECT_LT(Difference(rows.matmul(rows.t()), at::eye(8)), 1e-5);
}

TEST(LayoutTest, AMissingFilterIsMadeFromItsBasis) {
  const Layout layout = LayoutOf([](Layers& layers, const Tensor& x) {
    return std::vector{
        layers.Convolve(x, {.name = "c", .channels = 32, .size = 3, .group = Group::kD8Expanded})};
  });
  const Tensor basis = Noise({5, 16, 1, 9}), coefficients = Noise({2, 3, 5});
  const Tensor filter = WithFilters(layout, {{"c.weights", coefficients.flatten()},
                                             {"c._basisexpansion.block.sampled_basis", basis}})
                            .at("c.filter");
  // Output field 1, element 4, from input 2.
  EXPECT_LT(Difference(filter[16 + 4][2].flatten(),
                       coefficients[1][2].matmul(basis.select(1, 4).flatten(1))),
            1e-5);
}

TEST(StoredWeightsTest, AViewCannotReachPastItsBytes) {
  const TensorFile file = {.tensors = {{"w", {"F32", {2, 2}, "12345678", {2, 1}}}}};
  EXPECT_THAT([&] { ViewTensors(file); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("'w' of shape 2x2")));
}

// The number of independent kernels between one input field, or scalar, and one output field.
int64_t Rank(int in_channels, const Conv& conv) {
  const D8Kernel kernel(in_channels, conv);
  const Shape& shape = kernel.coefficients().shape;
  const int64_t count = shape[2] * shape[3];
  const Tensor kernels = at::empty({count, conv.channels * in_channels * conv.size * conv.size});
  for (int i = 0; i < count; ++i)
    kernels[i] = kernel.Expand(at::eye(count)[i].view(shape)).flatten();
  return at::linalg_matrix_rank(kernels, 1e-4).item<int64_t>();
}

TEST(D8Test, TheBasesHaveTheRanksOfE2cnns) {
  at::set_num_threads(1);
  EXPECT_EQ(Rank(16, {.channels = 16}), 16);
  EXPECT_EQ(Rank(16, {.channels = 16, .size = 3}), 128);
  EXPECT_EQ(Rank(16, {.channels = 16, .size = 3, .dilation = 2}), 144);
  EXPECT_EQ(Rank(16, {.channels = 16, .size = 3, .dilation = 36}), 144);
  EXPECT_EQ(Rank(1, {.channels = 16, .size = 7}), 40);
}

TEST(D8Test, KernelsStartWithVarianceTwoOverFanIn) {
  for (const int dilation : {1, 4}) {
    const D8Kernel kernel(128, {.channels = 128, .size = 3, .dilation = dilation});
    const Parameter& start = kernel.coefficients();
    const Tensor expanded = kernel.Expand(start.deviation * Noise(start.shape));
    // The mean of some 8,000 squares.
    EXPECT_NEAR(expanded.square().mean().item<double>() * 128 * 9, 2, 0.1);
  }
}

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
}  // namespace symbench::nn
