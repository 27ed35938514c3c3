#include "detectors/networks/networks.h"

#include <map>
#include <string>

#include "ATen/CPUGeneratorImpl.h"
#include "ATen/ops/empty.h"
#include "gtest/gtest.h"
#include "learning/torch_bridge.h"
#include "nn/eager.h"
#include "nn/folded.h"

namespace symbench::detectors::networks {
namespace {

using nn::Tensor;

learning::Architecture Slim(const std::string& network, Symmetry symmetry = Symmetry::kReflection) {
  return {.network = network,
          .symmetry = symmetry,
          .width = 16,
          .max_width = 32,
          .max_blocks = 2,
          .head_width = 32,
          .atrous_rate = 2,
          .polar_radius = 1};
}

nn::Tensor Noise(at::IntArrayRef shape) {
  return at::empty(shape).normal_(0, 1, at::detail::createCPUGenerator(1));
}

// Starting weights with no zero kernel and no trivial normalisation.
nn::NamedTensors StirredWeights(const nn::Layout& layout) {
  nn::NamedTensors weights = nn::StartingWeights(layout, 1);
  for (auto& [name, tensor] : weights) {
    if (tensor.dim() <= 2) tensor += 0.1 * Noise(tensor.sizes());
  }
  return weights;
}

double RelativeError(const nn::Tensor& actual, const nn::Tensor& expected) {
  return ((actual - expected).abs().max() / expected.abs().max()).item<double>();
}

class NetworksTest : public testing::Test {
 protected:
  const learning::ThreadLimit one_thread{1};
};

TEST_F(NetworksTest, PublishedSizesHaveTheirNumbersOfParameters) {
  const std::map<std::string, int64_t> counts = {{"unet", 31'037'633},
                                                 {"resnet50", 40'224'065},
                                                 {"pmcnet", 59'258'689},
                                                 {"dense_perceptron", 37'795'652}};
  for (const auto& [network, count] : counts) {
    EXPECT_EQ(nn::CountLearned(nn::LayoutOf(NetworkOf({.network = network}))), count) << network;
  }
}

TEST_F(NetworksTest, EquiSymExpandsToItsPublishedNumberOfKernelEntries) {
  const nn::NamedTensors authors = {{"backbone.conv1.filter", {}}};
  nn::Layout layout = nn::LayoutOf(NetworkOf({.network = "equisym"}, authors));
  std::erase_if(layout.parameters,
                [](const auto& entry) { return !entry.first.ends_with(".filter"); });
  EXPECT_EQ(nn::CountLearned(layout), 40'168'906);
}

TEST_F(NetworksTest, TheFoldedPathGivesWhatLibTorchsOperatorsGive) {
  for (const char* name : {"unet", "resnet50", "pmcnet", "equisym", "dense_perceptron"}) {
    const nn::Network network = NetworkOf(Slim(name));
    const nn::Layout layout = nn::LayoutOf(network);
    const nn::NamedTensors weights = StirredWeights(layout);
    const nn::Tensor input = Noise({2, 3, 48, 80});
    nn::EagerLayers eager(layout, weights);
    const nn::Tensor expected = network(eager, input)[0];
    // Winograd's transforms lose about one digit of float's seven, and bfloat16 has under three.
    EXPECT_LT(RelativeError(nn::FoldedNetwork(network, layout, weights).Run(input)[0], expected),
              1e-4)
        << name;
    const nn::FoldedNetwork coarse(network, layout, weights, {at::kBFloat16});
    EXPECT_LT(RelativeError(coarse.Run(input)[0], expected), 0.1) << name;
  }
}

// The greatest error over a mirroring and a quarter turn, which generate all eight symmetries.
double EquivarianceError(const learning::Architecture& architecture, int height, int width) {
  const nn::Network network = NetworkOf(architecture);
  const nn::Layout layout = nn::LayoutOf(network);
  const nn::FoldedNetwork folded(network, layout, StirredWeights(layout));
  const nn::Tensor input = Noise({1, 3, height, width});
  const nn::Tensor output = folded.Run(input)[0];
  return std::max(RelativeError(folded.Run(input.flip(3))[0], output.flip(3)),
                  RelativeError(folded.Run(input.rot90(1, {2, 3}))[0], output.rot90(1, {2, 3})));
}

TEST_F(NetworksTest, EquiSymCommutesWithFlipsAndQuarterTurnsOnSidesOf8nPlus1) {
  EXPECT_LT(EquivarianceError({.network = "equisym"}, 33, 105), 1e-4);
  EXPECT_LT(EquivarianceError(Slim("equisym"), 65, 41), 1e-4);
  EXPECT_LT(EquivarianceError(Slim("equisym", Symmetry::kRotation), 49, 49), 1e-4);
}

TEST_F(NetworksTest, OtherSidesAndThePlainVariantDoNot) {
  EXPECT_GT(EquivarianceError(Slim("equisym"), 64, 64), 1e-2);
  EXPECT_GT(EquivarianceError(Slim("resnet50"), 65, 65), 1e-2);
}

}  // namespace
}  // namespace symbench::detectors::networks
