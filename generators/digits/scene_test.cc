#include "generators/digits/scene.h"

#include <cmath>
#include <numeric>

#include "core/parallel.h"
#include "core/status_matchers.h"
#include "opencv2/core.hpp"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

TEST(DigitScene, OneSeedGivesTheSameBytesWithOneThreadOrTwo) {
  const auto stream = [](uint64_t seed, int jobs) {
    std::vector<std::string> bytes(20);
    EXPECT_OK(ParallelFor(bytes.size(), jobs, [&](int i) {
      const cv::Mat3b pixels = MakeDigitScene({}, seed, i).pixels;
      bytes[i].assign(pixels.datastart, pixels.dataend);
      return absl::OkStatus();
    }));
    return bytes;
  };
  EXPECT_TRUE(stream(1, 1) == stream(1, 2));
  EXPECT_FALSE(stream(1, 1) == stream(2, 1));
}

TEST(DigitScene, ElementsLieInsideAndApartAndSomeAxisIsLabelled) {
  for (int i = 0; i < 100; ++i) {
    const DigitScene scene = MakeDigitScene({.side_px = 96 + 3 * i}, 1, i);
    EXPECT_FALSE(scene.truth.axes.empty());
    cv::Mat1b cover = cv::Mat1b::zeros(scene.pixels.size());
    for (const PlacedElement& element : scene.elements) cover(element.box) += 1;
    EXPECT_EQ(cv::norm(cover, cv::NORM_INF), 1);
  }
}

// How much the image differs from its reflection, within 8 pixels of the middle of the axis.
double Asymmetry(const cv::Mat3b& pixels, const Segment& axis, double offset_px) {
  const Point along = (axis.b - axis.a) / Length(axis);
  const Point origin = Midpoint(axis) + Point(along.y, -along.x) * (offset_px - 8) - along * 8;
  const cv::Matx23d frame(along.y, along.x, origin.x, -along.x, along.y, origin.y);
  cv::Mat3b patch;
  cv::warpAffine(pixels, patch, frame, {17, 17}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
  cv::Mat3b mirrored;
  cv::flip(patch, mirrored, 1);
  return cv::norm(patch, mirrored, cv::NORM_L1);
}

TEST(DigitScene, LabelsAreRightToAFractionOfAPixel) {
  const DigitOptions options{.weights = {1, 1},
                             .textures = std::make_shared<Textures>(1, cv::Mat3b::zeros(8, 8))};
  double on_axis = 0;
  double beside = 0;
  for (int i = 0; i < 20; ++i) {
    const DigitScene scene = MakeDigitScene(options, 1, i);
    for (const TrueAxis& axis : scene.truth.axes) {
      if (!cv::Rect2d(13, 13, 198, 198).contains(Midpoint(axis.segment))) continue;
      on_axis += Asymmetry(scene.pixels, axis.segment, 0);
      beside += Asymmetry(scene.pixels, axis.segment, 0.5);
    }
  }
  // Only interpolation breaks the symmetry, and far less than half a pixel's error would.
  EXPECT_LT(on_axis, beside / 4);
}

TEST(DigitScene, TypesAreDrawnAtTheWeightsOfTable1) {
  std::array<double, kElementTypes> drawn{};
  for (int i = 0; i < 300; ++i) {
    std::ranges::transform(drawn, MakeDigitScene({}, 1, i).drawn, drawn.begin(), std::plus());
  }
  const double total = std::reduce(drawn.begin(), drawn.end());
  double chi_squared = 0;
  for (int type = 0; type < 6; ++type) {
    const double expected = total * kTable1Weights[type] / 37;
    chi_squared += std::pow(drawn[type] - expected, 2) / expected;
  }
  EXPECT_LT(chi_squared, 20.5);  // p = 0.001 at five degrees of freedom.
  EXPECT_EQ(drawn[6], 0);
}

TEST(DigitScene, ImpossibleOptionsAreNamed) {
  EXPECT_OK(Validate(DigitOptions{}));
  EXPECT_THAT(Validate(DigitOptions{.side_px = 20}), FailsWith("side is 20", "96 to 1024"));
  EXPECT_THAT(Validate({.weights = {8, -1}}), FailsWith("weight of double is -1"));
  EXPECT_THAT(Validate({.weights = {0, 0, 0, 0, 20, 2}}), FailsWith("other than the decoys"));
}

}  // namespace
}  // namespace symbench::generators
