#include "nn/safetensors.h"

#include "core/random.h"
#include "core/status_matchers.h"
#include "platform/file.h"

namespace symbench::nn {
namespace {

using testing::ElementsAre;

TensorFile Example() {
  return {.tensors = {{"a.weight", {"F16", {1, 3}, "aabbcc"}}, {"b", {"F32", {2}, "ddddeeee"}}},
          .metadata = {{"note", "two\nlines"}}};
}

TEST(SafetensorsTest, ReadsWhatThePythonLibraryWrites) {
  ASSERT_OK_AND_ASSIGN(const std::string bytes,
                       platform::ReadFile("nn/testdata/saved_by_python.safetensors"));
  ASSERT_OK_AND_ASSIGN(const TensorFile file, ParseSafetensors(bytes));
  EXPECT_THAT(file.tensors.at("half").shape, ElementsAre(1, 3));
  EXPECT_EQ(file.tensors.at("half").bytes,
            std::string_view("\0\x3c\0\xc0\0\x38", 6));  // 1, -2, 0.5.
  EXPECT_EQ(file.tensors.at("count").type, "I64");
  EXPECT_EQ(file.metadata.at("note"), "é");
}

TEST(SafetensorsTest, ReadsBackWhatItWritesWithEachTensorAligned) {
  const std::string bytes = SerialiseSafetensors(Example());
  ASSERT_OK_AND_ASSIGN(const TensorFile file, ParseSafetensors(bytes));
  EXPECT_EQ(file.metadata, Example().metadata);
  EXPECT_EQ(file.tensors.at("a.weight").bytes, "aabbcc");
  EXPECT_EQ((file.tensors.at("b").bytes.data() - bytes.data()) % 4, 0);
  EXPECT_EQ(SerialiseSafetensors(file), bytes);
}

TEST(SafetensorsTest, ACutOffFileNamesTheTensor) {
  const std::string bytes = SerialiseSafetensors(Example());
  EXPECT_THAT(ParseSafetensors(bytes.substr(0, bytes.size() - 1)),
              FailsWith("cut off", "'a.weight' of shape 1x3"));
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(ParseSafetensors(bytes.substr(0, size)).ok()) << size;
  }
}

TEST(SafetensorsTest, AShapeMustFitItsBytes) {
  TensorFile file = Example();
  file.tensors["b"].shape = {3};
  EXPECT_THAT(ParseSafetensors(SerialiseSafetensors(file)),
              FailsWith("'b' of shape 3 needs 12 bytes"));
  file.tensors["b"].shape = {-1, -2};
  EXPECT_THAT(ParseSafetensors(SerialiseSafetensors(file)), FailsWith("'b' of shape -1x-2"));
}

TEST(SafetensorsTest, NoChangedByteGivesAViewOutsideTheFile) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes = SerialiseSafetensors(Example());
    bytes[random.Bits() % bytes.size()] = static_cast<char>(random.Integer(32, 126));
    for (const auto& [name, tensor] : ParseSafetensors(bytes).value_or(TensorFile()).tensors) {
      ASSERT_LE(tensor.bytes.end(), bytes.data() + bytes.size());
    }
  }
}

}  // namespace
}  // namespace symbench::nn
