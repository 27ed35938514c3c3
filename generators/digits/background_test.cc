#include "generators/digits/background.h"

#include "core/status_matchers.h"
#include "io/image.h"
#include "opencv2/core.hpp"
#include "platform/file.h"

namespace symbench::generators {
namespace {

TEST(Background, AnyImagesServeAsTexturesAndBadOnesAreNamed) {
  const std::filesystem::path folder = std::filesystem::path(testing::TempDir()) / "textures";
  ASSERT_OK(platform::WriteFile(folder / "LICENCE.txt", "CC BY"));
  EXPECT_THAT(ReadTextures(folder), FailsWith("textures: holds 0 images"));

  ASSERT_OK(io::WriteImage(folder / "grey.png", cv::Mat1b(3, 2000, 255)));
  ASSERT_OK(io::WriteImage(folder / "large.png", cv::Mat3b(600, 700, cv::Vec3b(255, 255, 255))));
  ASSERT_OK_AND_ASSIGN(const auto textures, ReadTextures(folder));
  ASSERT_EQ(textures->size(), 2);
  EXPECT_EQ((*textures)[1].size(), cv::Size(kTextureSidePx, kTextureSidePx));
  Random random(1);
  for (int i = 0; i < 20; ++i) {
    const cv::Mat3b background = TextureBackground(*textures, 224, random);
    EXPECT_EQ(background.size(), cv::Size(224, 224));
    EXPECT_LE(cv::norm(background, cv::NORM_INF), 0.8 * 255);
  }

  ASSERT_OK(platform::WriteFile(folder / "empty.jpg", ""));
  EXPECT_THAT(ReadTextures(folder), FailsWith("empty.jpg"));
}

TEST(Background, MarblingHasAnySizeAndLeavesRoomForTheElements) {
  Random random(1);
  for (int side = 96; side < 160; ++side) {
    const cv::Mat3b background = MarbledBackground(side, random);
    EXPECT_EQ(background.size(), cv::Size(side, side));
    EXPECT_LE(cv::norm(background, cv::NORM_INF), 0.8 * 255);
  }
}

}  // namespace
}  // namespace symbench::generators
