#include "nn/dinov2.h"

#include <stdexcept>

#include "ATen/ops/arange.h"
#include "core/status_matchers.h"
#include "nn/safetensors.h"
#include "nn/stored_weights.h"
#include "platform/file.h"
#include "platform/hub.h"

namespace symbench::nn {
namespace {

struct Value {
  int row, column, channel;
  double value;
};

TEST(Dinov2, GivesTheTokensOfItsOwnLibrary) {
  ASSERT_OK_AND_ASSIGN(const auto path, platform::FindHubModel("facebook/dinov2-small"));
  ASSERT_OK_AND_ASSIGN(const std::string bytes, platform::ReadFile(path));
  ASSERT_OK_AND_ASSIGN(const TensorFile file, ParseSafetensors(bytes));
  const Tensor rgb =
      ((at::arange(56 * 84 * 3).to(at::kFloat) * 0.37).remainder(4) - 2).view({56, 84, 3});
  const Tensor tokens = Dinov2(ViewTensors(file), 9).Run(rgb);
  ASSERT_EQ(tokens.sizes().vec(), Shape({4, 6, 384}));
  // hidden_states[9] of the transformers library for this input. Sums are taken in another order.
  for (const Value expected : std::vector<Value>{
           {0, 0, 0, 0.07172},
           {1, 4, 100, -0.01220},
           {3, 5, 383, -0.19267},
           {2, 1, 7, 0.12084},
       }) {
    EXPECT_NEAR(tokens[expected.row][expected.column][expected.channel].item<double>(),
                expected.value, 1e-3);
  }
}

TEST(Dinov2, NamesAMissingTensor) {
  EXPECT_THAT([] { return Dinov2({}, 1); }, testing::ThrowsMessage<std::invalid_argument>(
                                                testing::HasSubstr("encoder.layer.0.attention")));
}

}  // namespace
}  // namespace symbench::nn
