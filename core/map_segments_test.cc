#include "core/map_segments.h"

#include <algorithm>

#include "core/band.h"
#include "core/random.h"
#include "gtest/gtest.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

cv::Size Canvas() { return {400, 300}; }

cv::Mat1f Draw(const std::vector<Axis>& axes, int width_px, double blur_px = 0) {
  cv::Mat1f map = cv::Mat1f::zeros(Canvas());
  for (const Axis& axis : axes) cv::line(map, axis.segment.a, axis.segment.b, axis.score, width_px);
  if (blur_px > 0) cv::GaussianBlur(map, map, {}, blur_px);
  return map;
}

double EndError(const Segment& s, const Segment& t) {
  return std::min(std::max(cv::norm(s.a - t.a), cv::norm(s.b - t.b)),
                  std::max(cv::norm(s.a - t.b), cv::norm(s.b - t.a)));
}

double NearestEndError(const std::vector<Axis>& found, const Segment& truth) {
  double minimum = 1e9;
  for (const Axis& axis : found) minimum = std::min(minimum, EndError(axis.segment, truth));
  return minimum;
}

// A cell of the search is about 3 pixels here, and ends are good to three cells.
constexpr double kEndTolerancePx = 10;

TEST(MapToSegments, RecoversOneBandOfAnyAngleWidthAndSharpness) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const Point middle{random.Uniform(150, 250), random.Uniform(130, 170)};
    const Point half = random.Uniform(50, 100) * Direction(random.Uniform(0, kPi));
    const Segment truth{middle - half, middle + half};
    const int width_px = std::array{1, 10, 30}[trial % 3];
    SCOPED_TRACE(trial);
    const std::vector<Axis> found = MapToSegments(Draw({{truth}}, width_px, trial % 2 * 3));
    ASSERT_EQ(found.size(), 1);
    EXPECT_LT(Degrees(AngleBetween(found[0].segment, truth)), 2);
    EXPECT_LT(Distance(middle, found[0].segment), 1.5);
    EXPECT_LT(EndError(found[0].segment, truth), kEndTolerancePx);
  }
}

TEST(MapToSegments, KeepsCrossingParallelAndCollinearAxesApart) {
  const std::vector<Axis> axes = {{{{200, 30}, {200, 270}}}, {{{120, 150}, {280, 150}}},
                                  {{{40, 20}, {40, 100}}},   {{{40, 200}, {40, 280}}},
                                  {{{340, 50}, {340, 250}}}, {{{365, 50}, {365, 250}}}};
  const std::vector<Axis> found = MapToSegments(Draw(axes, 10));
  EXPECT_EQ(found.size(), axes.size());
  for (const Axis& axis : axes) EXPECT_LT(NearestEndError(found, axis.segment), kEndTolerancePx);
}

TEST(MapToSegments, RanksAFaintAxisBelowABrightOne) {
  const Segment faint{{100, 50}, {100, 250}};
  const std::vector<Axis> found =
      MapToSegments(Draw({{faint, 0.4}, {{{300, 50}, {300, 250}}}}, 10));
  ASSERT_EQ(found.size(), 2);
  EXPECT_LT(EndError(found[1].segment, faint), kEndTolerancePx);
  EXPECT_NEAR(found[1].score / found[0].score, 0.4, 0.05);
}

TEST(MapToSegments, FindsNothingInBlankOrConstantMaps) {
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(3, 2000), Canvas()}) {
    for (const float value : {0.0F, 0.3F, 1.0F})
      EXPECT_TRUE(MapToSegments(cv::Mat1f(size, value)).empty());
  }
}

TEST(MapToSegments, StaysInsideNoiseOfAnyShape) {
  for (const cv::Size size : {cv::Size(2, 1), cv::Size(3, 2000), cv::Size(700, 2), Canvas()}) {
    cv::Mat1f noise(size);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 1);
    const std::vector<Axis> found = MapToSegments(noise, 5);
    EXPECT_LE(found.size(), 5);
    for (const Axis& axis : found) {
      EXPECT_TRUE(cv::Rect2d(-1, -1, size.width + 1, size.height + 1).contains(axis.segment.a));
      EXPECT_GE(axis.score, 0);
    }
  }
}

}  // namespace
}  // namespace symbench
