#include "learning/optimiser.h"

#include <optional>
#include <string>
#include <vector>

#include "ATen/CPUGeneratorImpl.h"
#include "ATen/ops/empty.h"
#include "gmock/gmock.h"
#include "learning/losses.h"
#include "learning/torch_bridge.h"
#include "nn/safetensors.h"
#include "nn/stored_weights.h"

namespace symbench::learning {
namespace {

nn::Tensor Noise(at::IntArrayRef shape, int seed = 1) {
  return at::empty(shape).normal_(0, 1, at::detail::createCPUGenerator(seed));
}

std::vector<nn::Tensor> Tiny(nn::Layers& layers, const nn::Tensor& input) {
  const nn::Tensor hidden = layers.Convolve(
      input, {.name = "first", .channels = 8, .size = 3, .norm = "norm", .relu = true});
  return {layers.Convolve(layers.Dropout(hidden, 0.1), {.name = "last", .bias = true})};
}

class OptimiserTest : public testing::Test {
 protected:
  // Is the first channel brighter than the second?
  static nn::Tensor BrighterLoss(nn::Layers& layers, int step) {
    const nn::Tensor input = Noise({4, 3, 8, 8}, step);
    const nn::Tensor target = (input.narrow(1, 0, 1) > input.narrow(1, 1, 1)).to(at::kFloat);
    return CrossEntropy(Tiny(layers, input)[0].to(at::kFloat), target);
  }

  // Keeps the checkpoint that is offered before each step.
  TrainedWeights Run(std::optional<nn::TensorFile> checkpoint = {}) {
    const auto observe = [&](const History& /*history*/, const auto& serialise) {
      checkpoints_.push_back(serialise({}));
      return absl::OkStatus();
    };
    return OptimiseResumably(layout_, objective_, {std::move(checkpoint), observe},
                             [&] { return nn::StartingWeights(layout_, 1); });
  }

  const ThreadLimit one_thread_{1};
  const nn::Layout layout_ = nn::LayoutOf(Tiny);
  std::vector<std::string> checkpoints_;
  Objective objective_ = {
      .schedule = {.steps = 60, .rate = 0.05, .decay = Decay::kLinear, .validations = 3},
      .loss = BrighterLoss,
      .validate = [](const nn::NamedTensors& weights) {
        return weights.at("last.bias").item<double>();
      }};
};

TEST_F(OptimiserTest, ATinyNetworkLearnsInFloatAndInBfloat16) {
  for (const at::ScalarType arithmetic : {at::kFloat, at::kBFloat16}) {
    objective_.arithmetic = arithmetic;
    const History history = Run().history;
    EXPECT_GT(history.losses.front(), 0.6);  // Chance gives ln 2.
    EXPECT_LT(history.losses.back(), 0.2);
  }
}

TEST_F(OptimiserTest, ARunResumedFromAnyCheckpointEqualsAnUnbrokenOne) {
  const std::string unbroken = Run().safetensors;
  const std::vector<std::string> states = checkpoints_;
  for (const int step : {0, 1, 20, 33, 59}) {
    EXPECT_TRUE(Run(*nn::ParseSafetensors(states[step])).safetensors == unbroken) << step;
    EXPECT_TRUE(checkpoints_.back() == states.back()) << step;
  }
}

TEST_F(OptimiserTest, MuonLearnsAndResumesToo) {
  const std::string by_adam = Run().safetensors;
  objective_.schedule.optimiser = Optimiser::kMuon;
  checkpoints_.clear();
  const TrainedWeights unbroken = Run();
  EXPECT_LT(unbroken.history.losses.back(), 0.45);  // Chance gives 0.69.
  EXPECT_FALSE(unbroken.safetensors == by_adam);
  const std::string state = checkpoints_[20];
  EXPECT_TRUE(Run(*nn::ParseSafetensors(state)).safetensors == unbroken.safetensors);
}

TEST_F(OptimiserTest, KeepsTheWeightsThatValidatedBest) {
  std::vector<std::string> offered;
  objective_.validate = [&](const nn::NamedTensors& weights) {
    offered.push_back(nn::SaveTensors(nn::HalveKernels(weights)));
    return offered.size() == 2 ? 1.0 : 0.0;
  };
  const std::string best = Run().safetensors;
  EXPECT_TRUE(best == offered.at(1));
}

TEST_F(OptimiserTest, ANanLossStopsBeforeItsStateIsKept) {
  objective_.loss = [](nn::Layers& layers, int step) {
    return BrighterLoss(layers, step) * (step == 5 ? NAN : 1);
  };
  EXPECT_THAT([&] { Run(); }, testing::ThrowsMessage<std::runtime_error>(
                                  testing::HasSubstr("not finite at step 6")));
  EXPECT_EQ(checkpoints_.size(), 5);
}

}  // namespace
}  // namespace symbench::learning
