#include "detectors/wavelet_sym/edges.h"

#include <cmath>
#include <complex>
#include <numbers>

#include "gtest/gtest.h"
#include "hwy/highway.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::wavelet_sym {
namespace {

using std::numbers::pi;

double Frequency(int index, int side) {
  const double k = index <= (side - 1) / 2 ? index : index - side;
  return k / (side % 2 == 0 ? side : side - 1);
}

// The filter bank by its definition: 384 transforms, by OpenCV, in double precision.
Edges ByDefinition(const cv::Mat1b& grey) {
  cv::Mat_<std::complex<double>> spectrum;
  cv::dft(cv::Mat1d(grey), spectrum, cv::DFT_COMPLEX_OUTPUT);
  Edges edges{cv::Mat1f::zeros(grey.size()), cv::Mat1b::zeros(grey.size())};
  for (int filter = 0; filter < kScales * kOrientations; ++filter) {
    const int scale = filter / kOrientations;
    const int orientation = filter % kOrientations;
    cv::Mat_<std::complex<double>> response = spectrum.clone();
    for (int i = 0; i < grey.size().area(); ++i) {
      const double fx = Frequency(i % grey.cols, grey.cols);
      const double fy = Frequency(i / grey.cols, grey.rows);
      const double f = std::hypot(fx, fy);
      const double octaves = std::log(f * 6 * std::pow(1.2, scale)) / std::log(0.55);
      const double rotation = std::remainder(std::atan2(-fy, fx) - orientation * pi / 32, 2 * pi);
      response(i) *= std::exp(-(octaves * octaves + std::pow(rotation / (pi / 32 / 0.2), 2)) / 2) /
                     (1 + std::pow(f / 0.45, 30));
    }
    cv::idft(response, response, cv::DFT_SCALE);
    for (int i = 0; i < grey.size().area(); ++i) {
      if (std::abs(response(i)) <= edges.amplitude(i)) continue;
      edges.amplitude(i) = std::abs(response(i));
      edges.orientation(i) = orientation;
    }
  }
  return edges;
}

class EdgesOfSize : public testing::TestWithParam<cv::Size> {};

TEST_P(EdgesOfSize, EqualTheDefinitionOnEveryInstructionSet) {
  cv::Mat1b grey(GetParam());
  cv::RNG(1).fill(grey, cv::RNG::UNIFORM, 0, 256);
  const Edges expected = ByDefinition(grey);
  // The series is cut at 6e-6. Even sides add their Nyquist line, which is strong in noise.
  const bool odd = grey.cols % 2 == 1 && grey.rows % 2 == 1;
  const double tolerance = odd ? 1e-5 : 3e-3;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const Edges edges = FindEdges(grey);
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_LT(cv::norm(edges.amplitude, expected.amplitude, cv::NORM_INF | cv::NORM_RELATIVE),
              tolerance)
        << hwy::TargetName(target);
    // Only near ties may fall the other way.
    EXPECT_LE(cv::countNonZero(edges.orientation != expected.orientation),
              1 + 10 * tolerance * grey.total());
  }
}

// Every radix as the first pass and as a later one, primes by each of the three routes, and
// sides under one vector.
INSTANTIATE_TEST_SUITE_P(Sides, EdgesOfSize,
                         testing::Values(cv::Size(32, 30), cv::Size(49, 25), cv::Size(37, 27),
                                         cv::Size(221, 7), cv::Size(121, 3), cv::Size(3, 77),
                                         cv::Size(44, 26), cv::Size(61, 9), cv::Size(5, 177)));

TEST(Edges, ConstantImageHasNone) {
  EXPECT_EQ(cv::countNonZero(FindEdges(cv::Mat1b(37, 50, 201)).amplitude), 0);
}

}  // namespace
}  // namespace symbench::detectors::wavelet_sym
