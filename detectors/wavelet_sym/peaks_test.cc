#include "detectors/wavelet_sym/peaks.h"

#include <cmath>
#include <vector>

#include "gtest/gtest.h"

namespace symbench::detectors::wavelet_sym {
namespace {

AxisGrid Original() { return {{300, 400}, WaveletSymMode::kOriginal}; }
AxisGrid Repaired() { return {{300, 400}, WaveletSymMode::kRepaired}; }

Vote At(int angle, int distance, float weight) {
  return {.cell = {angle, distance}, .weight = weight};
}

TEST(Peaks, TheOriginalKernelIsAGaussianHalfACellOffCentre) {
  const std::vector<Peak> peaks = FindPeaks({At(100, 200, 1), At(101, 201, 1)}, Original());
  double sum = 0;
  for (int k = -9; k <= 10; ++k) sum += std::exp(-std::pow(k - 0.5, 2) / 50);
  ASSERT_EQ(peaks.size(), 1);
  EXPECT_EQ(peaks[0].cell.angle, 100);
  EXPECT_EQ(peaks[0].cell.distance, 200);
  EXPECT_NEAR(peaks[0].score, 2 * std::pow(std::exp(-0.25 / 50) / sum, 2), 1e-8);
}

TEST(Peaks, TheRepairedSeamIsLikeAnyOtherAngle) {
  const int distances = Repaired().distances();
  const std::vector<Peak> inside = FindPeaks({At(98, 200, 1), At(102, 200, 1)}, Repaired());
  const std::vector<Peak> across =
      FindPeaks({At(358, 200, 1), At(2, distances - 200, 1)}, Repaired());
  ASSERT_EQ(inside.size(), 1);
  ASSERT_EQ(across.size(), 1);
  EXPECT_EQ(across[0].cell.angle, kAngles);
  EXPECT_EQ(across[0].cell.distance, 200);
  EXPECT_FLOAT_EQ(across[0].score, inside[0].score);
}

TEST(Peaks, ThoseUnderAHundredthOfTheBestAreDropped) {
  const std::vector<Peak> peaks =
      FindPeaks({At(50, 100, 0.009), At(150, 100, 0.011), At(250, 100, 1)}, Repaired());
  ASSERT_EQ(peaks.size(), 2);
  EXPECT_EQ(peaks[0].cell.angle, 250);
  EXPECT_EQ(peaks[1].cell.angle, 150);
}

}  // namespace
}  // namespace symbench::detectors::wavelet_sym
