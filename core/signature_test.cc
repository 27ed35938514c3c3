#include "core/signature.h"

#include "core/random.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

// Smooth noise, which is mirrored about its middle if `seed` is odd.
cv::Mat3b SmoothImage(int seed) {
  cv::Mat3b coarse(15, 20);
  cv::RNG(seed + 1).fill(coarse, cv::RNG::UNIFORM, 0, 256);
  if (seed % 2 == 1) cv::flip(coarse.colRange(0, 10).clone(), coarse.colRange(10, 20), 1);
  cv::Mat3b image;
  cv::resize(coarse, image, {400, 300}, 0, 0, cv::INTER_CUBIC);
  return image;
}

TEST(Signature, KnowsResizedNoisyGreyAndMirroredCopiesAndNoOtherImage) {
  std::vector<Signature> earlier;
  Random random(1);
  for (int seed = 0; seed < 30; ++seed) {
    const std::vector<Signature> original = {SignatureOf(SmoothImage(seed))};
    EXPECT_FALSE(IsCopyOfAny(original[0], earlier));
    earlier.push_back(original[0]);

    cv::Mat copy;
    cv::resize(SmoothImage(seed), copy, {random.Integer(90, 900), random.Integer(90, 900)});
    cv::Mat noise(copy.size(), copy.type());
    cv::RNG(seed).fill(noise, cv::RNG::UNIFORM, 0, 12);
    copy += noise;
    if (random.Chance(0.5)) cv::cvtColor(copy, copy, cv::COLOR_BGR2GRAY);
    if (random.Chance(0.5)) cv::flip(copy, copy, 1);
    EXPECT_TRUE(IsCopyOfAny(SignatureOf(copy), original)) << seed;
  }
  EXPECT_EQ(ParseSignatures(SignaturesText(earlier)), earlier);
  EXPECT_EQ(ParseSignatures("77"), std::nullopt);
}

TEST(Signature, BlankImagesAndManyLookAlikesAreNoCopies) {
  const std::vector<Signature> blank = {SignatureOf(cv::Mat1b(1, 1, 200))};
  EXPECT_FALSE(IsCopyOfAny(blank[0], blank));

  std::vector<Signature> set(4, SignatureOf(SmoothImage(0)));
  set.resize(6, SignatureOf(SmoothImage(2)));
  BlankCommonSignatures(set);
  EXPECT_EQ(std::ranges::count(set, Signature{}), 4);
}

}  // namespace
}  // namespace symbench
