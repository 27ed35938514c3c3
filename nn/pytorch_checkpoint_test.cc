#include "nn/pytorch_checkpoint.h"

#include <cstring>

#include "core/random.h"
#include "core/status_matchers.h"
#include "nn/checkpoint_writer.h"
#include "nn/pickle.h"
#include "platform/file.h"

namespace symbench::nn {
namespace {

using testing::ElementsAre;
using testing::Key;

// torch.save of an epoch, an argparse.Namespace, Adam's state and the state_dict of a DataParallel
// with a convolution, a normalisation and the buffer view = arange(8.)[2:].view(2, 3).t().
std::string SavedByTorch() { return *platform::ReadFile("nn/testdata/saved_by_torch.pt"); }

float FirstValue(const StoredTensor& tensor) {
  float value = 0;
  std::memcpy(&value, tensor.bytes.data(), sizeof(value));
  return value;
}

TEST(PyTorchCheckpointTest, ReadsTheStateDictOfWhatTorchSaves) {
  ASSERT_TRUE(IsPyTorchCheckpoint(SavedByTorch()));
  ASSERT_OK_AND_ASSIGN(const TensorFile file, ParsePyTorchCheckpoint(SavedByTorch()));
  EXPECT_THAT(file.tensors,
              ElementsAre(Key("0.bias"), Key("0.weight"), Key("1.bias"), Key("1.running_mean"),
                          Key("1.running_var"), Key("1.weight"), Key("view")));
  const StoredTensor& view = file.tensors.at("view");
  EXPECT_THAT(view.shape, ElementsAre(3, 2));
  EXPECT_THAT(view.strides, ElementsAre(1, 3));
  EXPECT_EQ(FirstValue(view), 2);
}

TEST(PyTorchCheckpointTest, ReadsTensorsThatWereOnAGpu) {
  ASSERT_OK_AND_ASSIGN(const TensorFile file,
                       ParsePyTorchCheckpoint(WriteCheckpoint({{"w", {{1, 2}, {5, 6}}}})));
  EXPECT_EQ(FirstValue(file.tensors.at("w")), 5);
}

// torch.save({"model": {"w": torch.nn.Parameter(torch.tensor([5.0, 6.0]))}}), and the same with
// _use_new_zipfile_serialization=False.
TEST(PyTorchCheckpointTest, ReadsParametersAndNamesTheOldFormat) {
  const std::string bytes = *platform::ReadFile("nn/testdata/parameters.pt");
  ASSERT_OK_AND_ASSIGN(const TensorFile file, ParsePyTorchCheckpoint(bytes));
  EXPECT_EQ(FirstValue(file.tensors.at("w")), 5);

  const std::string old = *platform::ReadFile("nn/testdata/before_1_6.pt");
  ASSERT_TRUE(IsPyTorchCheckpoint(old));
  EXPECT_THAT(ParsePyTorchCheckpoint(old),
              FailsWith("before PyTorch 1.6", "torch.save(torch.load("));
}

TEST(PyTorchCheckpointTest, ACutOffOrAlteredFileIsRefused) {
  std::string bytes = SavedByTorch();
  EXPECT_THAT(ParsePyTorchCheckpoint(bytes.substr(0, bytes.size() / 2)), FailsWith("cut off"));
  bytes[bytes.find("state_dict")] = 'S';
  EXPECT_THAT(ParsePyTorchCheckpoint(bytes), FailsWith("damaged"));
}

TEST(PickleTest, ACallIsKeptAndNotMade) {
  ASSERT_OK_AND_ASSIGN(const Pickle pickle, Unpickle("cbuiltins\nexit\nK\x07\x85R."));
  EXPECT_EQ(pickle.root->text, "exit");
  EXPECT_EQ(pickle.root->items.at(0)->integer, 7);
}

TEST(PickleTest, RandomInstructionsGiveAValueOrAnError) {
  const std::string_view codes =
      "KMJXcGN}])t\x85\x86QR\x81"
      "baesu(qh\n\1.";
  Random random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string bytes = "]]((}}";
    for (int i = 0; i < 12; ++i) bytes += codes[random.Bits() % codes.size()];
    const absl::StatusOr<Pickle> pickle = Unpickle(bytes);
    ASSERT_TRUE(pickle.ok() ? pickle->root != nullptr : absl::IsInvalidArgument(pickle.status()));
  }
}

}  // namespace
}  // namespace symbench::nn
