#include "generators/digits/mnist.h"

#include <zlib.h>

#include <string>

#include "core/status_matchers.h"
#include "platform/file.h"

namespace symbench::generators {
namespace {

namespace fs = std::filesystem;

std::string Words(const std::vector<uint32_t>& words) {
  std::string bytes;
  for (const uint32_t word : words) {
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

class Mnist : public testing::Test {
 protected:
  Mnist() {
    fs::remove_all(folder);
    fs::create_directories(folder);
    Pack(kMnistImagesFile, images);
    Pack(kMnistLabelsFile, Words({0x801, 3}) + "\7\2\7");
  }

  void Pack(std::string_view name, const std::string& bytes) const {
    gzFile file = gzopen((folder / name).c_str(), "wb");
    gzwrite(file, bytes.data(), bytes.size());
    gzclose(file);
  }

  const fs::path folder = fs::path(testing::TempDir()) / "mnist";
  const std::string images = Words({0x803, 3, 28, 28}) + std::string(784, '\xF0') +
                             std::string(784, '\xF1') + std::string(784, '\xF2');
};

TEST_F(Mnist, ReadsPackedAndUnpackedFiles) {
  for (int pass = 0; pass < 2; ++pass) {
    ASSERT_OK_AND_ASSIGN(const auto glyphs, ReadMnist(folder));
    ASSERT_EQ(glyphs->size(), 3);
    EXPECT_EQ((*glyphs)[2](27, 27), 0xF2);
    Random random(1);
    EXPECT_EQ(glyphs->AnyLike(1, random), 1);
    fs::remove(folder / kMnistImagesFile);
    ASSERT_OK(platform::WriteFile(folder / "t10k-images-idx3-ubyte", images));
  }
}

TEST_F(Mnist, ACutOffOrDamagedFileIsNamed) {
  ASSERT_OK_AND_ASSIGN(std::string packed, platform::ReadFile(folder / kMnistImagesFile));
  // The last ten bytes hold no digit: they end the stream and give its checksum and length.
  for (size_t length = 0; length < packed.size() - 10; ++length) {
    ASSERT_OK(platform::WriteFile(folder / kMnistImagesFile, packed.substr(0, length)));
    EXPECT_THAT(ReadMnist(folder), FailsWith(std::string(kMnistImagesFile), "cut off")) << length;
  }
  packed[packed.size() - 8] ^= 1;
  ASSERT_OK(platform::WriteFile(folder / kMnistImagesFile, packed));
  EXPECT_THAT(ReadMnist(folder), FailsWith(std::string(kMnistImagesFile), "damaged"));
}

TEST_F(Mnist, BadContentIsNamed) {
  Pack(kMnistLabelsFile, Words({0x801, 3}) + "\7\77\7");
  EXPECT_THAT(ReadMnist(folder), FailsWith("label 1 is 63"));
  Pack(kMnistLabelsFile, Words({0x801, 1}) + "\7");
  EXPECT_THAT(ReadMnist(folder), FailsWith("1 labels for 3 images"));
  Pack(kMnistImagesFile, Words({0x803, 1, 28, 28}) + std::string(784, '\1'));
  EXPECT_THAT(ReadMnist(folder), FailsWith("image 0 is nearly blank"));
  Pack(kMnistImagesFile, Words({0x803, 4'000'000'000, 28, 28}));
  EXPECT_THAT(ReadMnist(folder), FailsWith("claims 4000000000 digits"));
  Pack(kMnistImagesFile, Words({0x803, 1, 32, 32}));
  EXPECT_THAT(ReadMnist(folder), FailsWith("not an IDX file of images of 28x28"));
  EXPECT_THAT(ReadMnist(folder / "absent"), FailsWith("fetch mnist"));
}

TEST_F(Mnist, FetchingOtherBytesOrFromNowhereWritesNothing) {
  EXPECT_THAT(FetchMnist(folder, folder / "copy"), FailsWith("pinned hash"));
  EXPECT_THAT(FetchMnist(folder / "absent", folder / "copy"), FailsWith("any copy of MNIST"));
  EXPECT_FALSE(fs::exists(folder / "copy"));
}

}  // namespace
}  // namespace symbench::generators
