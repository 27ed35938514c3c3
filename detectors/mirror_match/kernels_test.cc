#include "detectors/mirror_match/kernels.h"

#include <numeric>
#include <vector>

#include "core/random.h"
#include "gtest/gtest.h"

namespace symbench::detectors::mirror_match {
namespace {

// Sums of a few hundred floats near 1.
constexpr double kRounding = 2e-3;

std::vector<float> Noise(int count, int seed) {
  Random random(seed);
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(random.Uniform(-1, 1));
  return values;
}

double Dot(const std::vector<float>& a, const std::vector<float>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

class Correlation : public testing::TestWithParam<int> {
 protected:
  std::vector<float> Of(const std::vector<float>& input) const {
    std::vector<float> out(shape.rows * shape.columns * kBands * kLanes);
    Correlate(input.data(), shape, mirroring, out.data());
    return out;
  }

  GridShape shape = {2, 27, GetParam()};
  Mirroring mirroring = {{1, 2, 3, 5, 7, 10, 14, 21, 33}, 2, {1, 1, 1, 1, -1, -1, -1, -1}};
  std::vector<float> features = Noise(shape.rows * shape.columns * shape.slots * kLanes, 1);
};

TEST_P(Correlation, IsItsDefinition) {
  const std::vector<float> out = Of(features);
  for (int i = 0; i < std::ssize(out); ++i) {
    const int lane = i % kLanes, band = i / kLanes % kBands, cell = i / kLanes / kBands;
    const int column = cell % shape.columns;
    double sum = 0;
    for (int d = mirroring.edges[band]; d < mirroring.edges[band + 1]; ++d) {
      for (int k = 0; k < shape.slots && column >= d && column + d < shape.columns; ++k) {
        const auto at = [&](int place) {
          return features[(place * shape.slots + k) * kLanes + lane];
        };
        sum += at(cell - d) * at(cell + d) * (k >= shape.slots - 2 ? mirroring.signs[lane] : 1);
      }
    }
    ASSERT_NEAR(out[i], sum / (mirroring.edges[band + 1] - mirroring.edges[band]), 1e-5) << i;
  }
}

TEST_P(Correlation, HasTheGradientOfACentralDifference) {
  const std::vector<float> above = Noise(static_cast<int>(Of(features).size()), 2);
  const std::vector<float> direction = Noise(static_cast<int>(features.size()), 3);
  std::vector<float> gradient(features.size()), more = features, less = features;
  CorrelateBack(features.data(), shape, mirroring, above.data(), gradient.data());
  for (size_t i = 0; i < features.size(); ++i) {
    more[i] += direction[i];
    less[i] -= direction[i];
  }
  // The difference is exact at any step, since the function is quadratic.
  EXPECT_NEAR(Dot(gradient, direction), (Dot(Of(more), above) - Dot(Of(less), above)) / 2,
              kRounding);
}

INSTANTIATE_TEST_SUITE_P(Slots, Correlation, testing::Values(3, 4, 8));

TEST(Resample, FollowsARampAndIsZeroOutside) {
  std::vector<float> ramp;
  for (int cell = 0; cell < 12; ++cell) ramp.insert(ramp.end(), kLanes, 1 + cell);
  std::vector<float> out(3 * kLanes, 99);
  Resample(ramp.data(), {{3, 4, 1}, 1, 3, {2, 0, 1.25, 0.5, 0, 0.5}}, out.data());
  EXPECT_FLOAT_EQ(out[0], 1 + 1.25 + 4 * 0.5);
  EXPECT_FLOAT_EQ(out[kLanes], 1 + 3 + 4 * 1);  // Within half a cell of the last column.
  EXPECT_EQ(out.back(), 0);
}

TEST(Resample, HasItsAdjoint) {
  const Resampling rotation = {{9, 7, 2}, 8, 11, {0.6, -0.5, 2, 0.5, 0.6, -1}};
  const std::vector<float> source = Noise(9 * 7 * 2 * kLanes, 1),
                           above = Noise(8 * 11 * 2 * kLanes, 2);
  std::vector<float> out(above.size()), gradient(source.size());
  Resample(source.data(), rotation, out.data());
  ResampleBack(above.data(), rotation, gradient.data());
  EXPECT_GT(std::abs(Dot(out, above)), 1);
  EXPECT_NEAR(Dot(out, above), Dot(source, gradient), kRounding);
}

}  // namespace
}  // namespace symbench::detectors::mirror_match
