// The ImageNet backbones against timm 1.0.27 on PyTorch 2.10, with the same weights.

#include <string>
#include <vector>

#include "ATen/Parallel.h"
#include "ATen/ops/arange.h"
#include "core/status_matchers.h"
#include "nn/folded.h"
#include "nn/resnet.h"
#include "nn/safetensors.h"
#include "nn/stored_weights.h"
#include "platform/file.h"
#include "platform/hub.h"

namespace symbench::nn {
namespace {

// `expected` is timm's model(x)[0, ::125] for the input made here.
void ExpectLogits(const std::string& model, const ResNet& resnet,
                  const std::vector<double>& expected) {
  at::set_num_threads(1);
  ASSERT_OK_AND_ASSIGN(const std::filesystem::path path, platform::FindHubModel(model));
  ASSERT_OK_AND_ASSIGN(const std::string bytes, platform::ReadFile(path));
  ASSERT_OK_AND_ASSIGN(const TensorFile file, ParseSafetensors(bytes));
  const NamedTensors weights = ViewTensors(file);
  const Network network = [&](Layers& layers, const Tensor& x) {
    return RunResNet(layers, resnet, x);
  };
  const Layout layout = LayoutOf(network);
  const Tensor input =
      (0.37 * at::arange(3 * 64 * 96, at::kDouble)).sin().to(at::kFloat).view({1, 3, 64, 96});
  const Tensor features =
      FoldedNetwork(network, layout, MatchWeights(layout, weights)).Run(input).back();
  const Tensor logits =
      weights.at("fc.weight").matmul(features.mean({0, 2, 3})) + weights.at("fc.bias");
  for (int i = 0; i < std::ssize(expected); ++i) {
    EXPECT_NEAR(logits[125 * i].item<double>(), expected[i], 1e-3) << i;  // Float rounding.
  }
}

TEST(ImageNetTest, ResNet18GivesTimmsLogits) {
  ExpectLogits("timm/resnet18.a1_in1k", ResNet18(),
               {-4.60748, -5.22500, -5.18010, -3.86207, -6.60787, -6.93095, -5.26667, -5.49832});
}

TEST(ImageNetTest, ResNet50GivesTimmsLogits) {
  ExpectLogits("timm/resnet50.a1_in1k", ResNet50(),
               {-9.86217, -8.67215, -6.74552, -8.53267, -9.29950, -10.04477, -2.77269, -8.52696});
}

}  // namespace
}  // namespace symbench::nn
