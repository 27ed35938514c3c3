// The tests of this package that need LibTorch's headers, in one file to save compile time.

#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "ATen/CPUGeneratorImpl.h"
#include "ATen/ops/empty.h"
#include "ATen/ops/eye.h"
#include "ATen/ops/linalg_matrix_rank.h"
#include "ATen/ops/zeros.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nn/layout.h"
#include "nn/stored_weights.h"

namespace symbench::nn {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

Tensor Noise(at::IntArrayRef shape, int seed = 1) {
  return at::empty(shape).normal_(0, 1, at::detail::createCPUGenerator(seed));
}

double Difference(const Tensor& a, const Tensor& b) { return (a - b).abs().max().item<double>(); }

std::vector<Tensor> Tiny(Layers& layers, const Tensor& input) {
  const Tensor hidden = layers.Convolve(
      input, {.name = "first", .channels = 8, .size = 3, .norm = "norm", .relu = true});
  return {layers.Convolve(layers.Dropout(hidden, 0.1), {.name = "last", .bias = true})};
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

}  // namespace
}  // namespace symbench::nn
