#include "detectors/loy/keypoints.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "detectors/test_scenes.h"
#include "gtest/gtest.h"
#include "hwy/highway.h"
#include "opencv2/features2d.hpp"

namespace symbench::detectors::loy {
namespace {

constexpr int kAll = 1'000'000;

cv::Mat Scene() {
  return DegradedCopies(MirroredScene({241, 193}, LineThrough({0, 999}, 0), 1))[0];
}

std::vector<Keypoint> ByOpenCv(const cv::Mat& grey) {
  std::vector<cv::KeyPoint> found;
  cv::Mat1b descriptors;
  cv::SIFT::create(0, 3, 0.04, 10, 1.6, CV_8U, /*enable_precise_upscale=*/true)
      ->detectAndCompute(grey, cv::noArray(), found, descriptors);
  std::vector<Keypoint> keypoints(found.size());
  for (int i = 0; i < std::ssize(found); ++i) {
    keypoints[i] = {found[i].pt, found[i].size / 2, Radians(found[i].angle)};
    // OpenCV counts gradient directions the other way round.
    for (int k = 0; k < kDescriptorSize; ++k) {
      keypoints[i].descriptor[k] = descriptors(i, k / 8 * 8 + (8 - k % 8) % 8);
    }
  }
  return keypoints;
}

struct Tolerance {
  double px = 0;
  double degrees = 0;
  double descriptor = 0;  // Of the length 512.
};

// The share of `wanted` that have a counterpart among `found`.
double ShareFound(const std::vector<Keypoint>& wanted, const std::vector<Keypoint>& found,
                  const Tolerance& tolerance) {
  const double count = std::ranges::count_if(wanted, [&](const Keypoint& a) {
    return std::ranges::any_of(found, [&](const Keypoint& b) {
      return cv::norm(a.position - b.position) < tolerance.px &&
             std::abs(a.scale_px - b.scale_px) < tolerance.px &&
             std::cos(a.orientation_rad - b.orientation_rad) >
                 std::cos(Radians(tolerance.degrees)) &&
             cv::norm(a.descriptor, b.descriptor) < tolerance.descriptor;
    });
  });
  return count / wanted.size();
}

TEST(FindKeypoints, AgreesWithOpenCvOnEveryInstructionSet) {
  const std::vector<Keypoint> expected = ByOpenCv(Scene());
  ASSERT_GT(expected.size(), 300);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const std::vector<Keypoint> found = FindKeypoints(Scene(), kAll);
    hwy::SetSupportedTargetsForTest(0);
    // OpenCV centres each patch on a whole sample, which moves orientations and descriptors. Two
    // unrelated descriptors are some 500 apart.
    const Tolerance tolerance{.px = 0.05, .degrees = 10, .descriptor = 120};
    EXPECT_GT(ShareFound(expected, found, tolerance), 0.85) << hwy::TargetName(target);
    EXPECT_GT(ShareFound(found, expected, tolerance), 0.85) << hwy::TargetName(target);
    const Tolerance place_only{.px = 0.05, .degrees = 180, .descriptor = 1000};
    EXPECT_GT(ShareFound(expected, found, place_only), 0.97) << hwy::TargetName(target);
    EXPECT_GT(ShareFound(found, expected, place_only), 0.97) << hwy::TargetName(target);
  }
}

// The scene's width is 16 n + 1, so that the samples of its first five octaves mirror exactly.
TEST(FindKeypoints, MirroringTheImageMirrorsKeypointsAndDescriptors) {
  const cv::Mat scene = Scene();
  std::vector<Keypoint> mirrored = FindKeypoints(scene, kAll);
  for (Keypoint& keypoint : mirrored) {
    keypoint.position.x = scene.cols - 1 - keypoint.position.x;
    keypoint.orientation_rad = kPi - keypoint.orientation_rad;
    keypoint.descriptor = Mirrored(keypoint.descriptor);
  }
  EXPECT_GT(ShareFound(mirrored, FindKeypoints(Flipped(scene), kAll),
                       {.px = 0.01, .degrees = 0.1, .descriptor = 5}),
            0.99);
}

TEST(FindKeypoints, ATextureOfEqualBlobsStaysWithinTheLimit) {
  const cv::Mat texture = cv::repeat(Noise({12, 12}, 3), 20, 20);
  ASSERT_GT(FindKeypoints(texture, kAll).size(), 200);
  EXPECT_EQ(FindKeypoints(texture, 100).size(), 100);
}

}  // namespace
}  // namespace symbench::detectors::loy
