#include "detectors/loy/matching.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/random.h"
#include "gtest/gtest.h"
#include "hwy/highway.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::loy {
namespace {

// Few places and few descriptor values, so that shared spots and ties are common.
std::vector<Keypoint> CrowdedKeypoints(int count) {
  Random random(count);
  std::vector<Keypoint> keypoints(count);
  for (Keypoint& keypoint : keypoints) {
    keypoint.position = {random.Uniform(0, 5), random.Uniform(0, 5)};
    keypoint.scale_px = random.Uniform(3, 4.5);
    for (int i = 0; i < kDescriptorSize; i += 9)
      keypoint.descriptor[i] = 255 * random.Integer(0, 1);
  }
  return keypoints;
}

std::vector<Match> ByDefinition(const std::vector<Keypoint>& keypoints, Likeness likeness,
                                size_t partners) {
  std::vector<Match> matches;
  for (int i = 0; i < std::ssize(keypoints); ++i) {
    std::vector<std::pair<double, int>> others;
    for (int j = 0; j < std::ssize(keypoints); ++j) {
      if (cv::norm(keypoints[i].position - keypoints[j].position) < 1) continue;
      const Descriptor& other = keypoints[j].descriptor;
      others.emplace_back(
          cv::norm(keypoints[i].descriptor,
                   likeness == Likeness::kMirrored ? Mirrored(other) : other, cv::NORM_L2SQR),
          j);
    }
    std::ranges::sort(others);
    others.resize(std::min(others.size(), partners));
    for (const auto& [distance, j] : others) {
      const auto [low, high] = std::minmax(keypoints[i].scale_px, keypoints[j].scale_px);
      if (low > 0.8 * high) matches.push_back({i, j});
    }
  }
  return matches;
}

TEST(MatchKeypoints, EqualsAPlainSearchOnEveryInstructionSet) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const int count : {0, 1, 2, 3, 8, 17, 61}) {
      const std::vector<Keypoint> keypoints = CrowdedKeypoints(count);
      for (const auto& [likeness, partners] :
           {std::pair(Likeness::kMirrored, 1), {Likeness::kRotated, 4}}) {
        EXPECT_EQ(MatchKeypoints(keypoints, likeness, partners),
                  ByDefinition(keypoints, likeness, partners))
            << hwy::TargetName(target) << ", " << count;
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace symbench::detectors::loy
