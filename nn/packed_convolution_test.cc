#include "nn/packed_convolution.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/random.h"
#include "gtest/gtest.h"
#include "hwy/targets.h"

namespace symbench::nn {
namespace {

std::vector<float> NoiseValues(int count, Random& random) {
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(random.Uniform(-1, 1));
  return values;
}

// One output value before its bias, by the definition.
double Direct(const ConvolutionShape& shape, const ConvolutionMaps& maps, const float* kernel,
              int y, int x) {
  const int taps = shape.size * shape.size;
  double sum = 0;
  for (int tap = 0; tap < taps; ++tap) {
    const int v = y * shape.stride + (tap / shape.size - shape.size / 2) * shape.dilation;
    const int u = x * shape.stride + (tap % shape.size - shape.size / 2) * shape.dilation;
    if (v < 0 || v >= maps.height || u < 0 || u >= maps.width) continue;
    for (int c = 0; c < shape.in_channels; ++c) {
      sum += maps.input[(v * maps.width + u) * shape.in_channels + c] * kernel[c * taps + tap];
    }
  }
  return sum;
}

void CheckAgainstTheDefinition(ConvolutionShape shape, Random& random) {
  shape.relu = random.Chance(0.5);
  const int height = random.Integer(1, 45), width = random.Integer(1, 45);
  const int depth = shape.in_channels * shape.size * shape.size;
  std::vector<float> kernel = NoiseValues(shape.out_channels * depth, random);
  if (shape.dilation > 20) {
    for (size_t corner = 0; corner < kernel.size(); corner += 9) kernel[corner] = 0;
  }
  const std::vector<float> bias = NoiseValues(shape.out_channels, random);
  const std::vector<float> input = NoiseValues(height * width * shape.in_channels, random);
  const PackedConvolution packed(shape, kernel.data(), bias.data());
  const int columns = packed.OutputSide(width);
  const int count = packed.OutputSide(height) * columns * shape.out_channels;
  const std::vector<float> shortcut = NoiseValues(count, random);
  std::vector<float> output(count + 1, NAN);
  const ConvolutionMaps maps = {input.data(), height, width,
                                random.Chance(0.5) ? shortcut.data() : nullptr, output.data()};
  ConvolutionScratch scratch;
  packed.Run(maps, scratch);

  ASSERT_EQ(std::ranges::count_if(output, [](float value) { return std::isnan(value); }), 1);
  for (int sample = 0; sample < 200; ++sample) {
    const int i = sample == 0 ? count - 1 : random.Integer(0, count - 1);
    const int pixel = i / shape.out_channels, out = i % shape.out_channels;
    const double sum = Direct(shape, maps, &kernel[out * depth], pixel / columns, pixel % columns) +
                       bias[out] + (maps.shortcut == nullptr ? 0 : shortcut[i]);
    // The sum's deviation is a third of the root of its length.
    ASSERT_NEAR(output[i], shape.relu ? std::max(sum, 0.0) : sum, 2e-5 * std::sqrt(depth))
        << height << "x" << width << " at " << i;
  }
}

TEST(PackedConvolutionTest, EveryMethodMatchesTheDefinitionWithEveryInstructionSet) {
  // In, out, size, stride and dilation.
  const ConvolutionShape shapes[] = {
      {16, 32, 3},   {272, 16, 3, 1, 2}, {32, 16, 3, 1, 12},  // Winograd.
      {300, 21, 1},  {8, 1, 1, 2},       {32, 32, 3, 2},
      {34, 9, 3},    {32, 16, 3, 1, 24},                     // Taps.
      {3, 20, 7, 2}, {8, 8, 3},          {30, 5, 3, 1, 3}};  // Patches.
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Random random(1, "", target);
    for (const ConvolutionShape& shape : shapes) {
      SCOPED_TRACE(testing::Message() << hwy::TargetName(target) << ", shape " << &shape - shapes);
      for (int trial = 0; trial < 3; ++trial) CheckAgainstTheDefinition(shape, random);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(PackedConvolutionTest, WideLayersMatchTheDefinition) {
  Random random(1);
  for (int trial = 0; trial < 6; ++trial) CheckAgainstTheDefinition({522, 514, 1}, random);
  for (int trial = 0; trial < 2; ++trial) CheckAgainstTheDefinition({512, 512, 3, 1, 19}, random);
}

}  // namespace
}  // namespace symbench::nn
