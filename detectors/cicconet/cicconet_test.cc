#include "detectors/cicconet/cicconet.h"

#include "core/status_matchers.h"
#include "detectors/cicconet/morlet.h"
#include "detectors/cicconet/patch_search.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::cicconet {
namespace {

cv::Mat1b Texture(cv::Size size, double blur_px) {
  cv::Mat1f noise(size);
  cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, 1);
  cv::GaussianBlur(noise, noise, {}, blur_px);
  cv::Mat1b texture;
  cv::normalize(noise, texture, 0, 255, cv::NORM_MINMAX, CV_8U);
  return texture;
}

// A mirrored texture of 130 by 130 pixels on grey, whose axis is `axis`.
cv::Mat1b MirroredSquare(const Segment& axis) {
  cv::Mat1b square = Texture({131, 131}, 3);
  cv::flip(square.colRange(0, 65), square.colRange(66, 131), 1);
  const Point along = (axis.b - axis.a) / 130;
  const Point corner = axis.a - 65 * Point(along.y, -along.x);
  cv::Mat1b image;
  cv::warpAffine(square, image,
                 cv::Matx23d(along.y, along.x, corner.x, -along.x, along.y, corner.y), {260, 220},
                 cv::INTER_LINEAR, cv::BORDER_CONSTANT, 128);
  return image;
}

TEST(Cicconet, BothMethodsFindAnAxisOffTheCentreWithItsEnds) {
  for (const auto method : {CicconetMethod::kRegistration, CicconetMethod::kConvolutional}) {
    for (const double angle_deg : {0, 45, 90, 112}) {
      const Point half = 65 * Direction(Radians(angle_deg));
      const Segment truth{Point(142, 104) - half, Point(142, 104) + half};
      const std::vector<Axis> axes = FindCicconetAxes(MirroredSquare(truth), method, 1);
      ASSERT_EQ(axes.size(), 1);
      // Half a step of the coarser method, and two working pixels.
      EXPECT_LT(Degrees(AngleBetween(axes[0].segment, truth)), 2.9) << angle_deg;
      EXPECT_LT(Distance(Midpoint(truth), axes[0].segment), 2.6) << angle_deg;
      // Each end is placed by a window of ten working pixels.
      EXPECT_NEAR(Length(axes[0].segment), 130, 20) << angle_deg;
    }
  }
}

TEST(Cicconet, BlankAndTinyImagesDoNoHarm) {
  for (const auto method : {CicconetMethod::kRegistration, CicconetMethod::kConvolutional}) {
    EXPECT_TRUE(FindCicconetAxes(cv::Mat1b(90, 90, 200), method, 5).empty());
    for (const cv::Size size : {cv::Size(1, 1), {2, 2}, {3, 2000}, {12, 12}, {200, 13}}) {
      EXPECT_LE(FindCicconetAxes(Texture(size, 1), method, 5).size(), 5);
    }
  }
}

TEST(Cicconet, AMisspeltMethodIsRefused) {
  EXPECT_THAT(CicconetEntry().make({.settings = {{"method", "convolution"}}}),
              FailsWith("convolutional"));
}

TEST(Morlet, SumsToZeroAndHasUnitEnergy) {
  const ComplexImage wavelet = MorletWavelet(2, 0.7);
  EXPECT_EQ(wavelet.real.size(), cv::Size(11, 11));
  EXPECT_NEAR(cv::sum(wavelet.real)[0], 0, 1e-6);
  EXPECT_NEAR(cv::sum(wavelet.imaginary)[0], 0, 1e-6);
  EXPECT_NEAR(std::hypot(cv::norm(wavelet.real), cv::norm(wavelet.imaginary)), 1, 1e-6);
}

TEST(PatchSearch, AgreesWithAnExhaustiveSearchByOpenCv) {
  const cv::Mat1b image = Texture({121, 95}, 2);
  cv::Mat1b noise(image.size());
  cv::RNG(2).fill(noise, cv::RNG::UNIFORM, 0, 60);
  const cv::Mat1b source = cv::Mat1b(image * 0.7 + noise)(cv::Rect(7, 11, 100, 80)).clone();
  std::vector<cv::Point> corners;
  corners.reserve(21);
  for (int i = 0; i < 21; ++i) corners.emplace_back(2 * i, 30 - i);
  for (const int side : {30, 48}) {
    const auto matches = PatchSearch(image, side).Locate(source, corners);
    ASSERT_EQ(matches.size(), corners.size());
    for (size_t i = 0; i < corners.size(); ++i) {
      cv::Mat1f correlations;
      cv::matchTemplate(image, source({corners[i], cv::Size(side, side)}), correlations,
                        cv::TM_CCOEFF_NORMED);
      double best = 0;
      cv::Point place;
      cv::minMaxLoc(correlations, nullptr, &best, nullptr, &place);
      EXPECT_EQ(matches[i].shift, place - corners[i]);
      EXPECT_NEAR(matches[i].correlation, best, 1e-4);  // OpenCV sums in single precision.
    }
  }
}

}  // namespace
}  // namespace symbench::detectors::cicconet
