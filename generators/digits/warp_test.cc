#include "generators/digits/warp.h"

#include "core/geometry.h"
#include "core/random.h"
#include "gtest/gtest.h"
#include "opencv2/imgproc.hpp"

namespace symbench::generators {
namespace {

TEST(AddWarped, AgreesWithOpenCv) {
  Random random(1);
  cv::Mat3b source(20, 30);
  cv::randu(source, 0, 256);
  for (int trial = 0; trial < 50; ++trial) {
    const Point rotation = random.Uniform(0.8, 3) * Direction(random.Uniform(0, 2 * kPi));
    const cv::Matx33d warp(rotation.x, -rotation.y, 40.3, rotation.y, rotation.x, 39.6, 0, 0, 1);
    cv::Mat3b ours = cv::Mat3b::zeros(70, 90);
    AddWarped(source, warp, ours);
    cv::Mat3b theirs;
    cv::warpAffine(source, theirs, warp.get_minor<2, 3>(0, 0), ours.size());
    // OpenCV places samples to within 1/64 pixel each way, which is 8 levels at the steepest.
    EXPECT_LE(cv::norm(ours, theirs, cv::NORM_INF), 9);
  }
}

TEST(AddWarped, SumsWrapAround) {
  const cv::Mat3b canvas(1, 1, cv::Vec3b(200, 1, 255));
  AddWarped(cv::Mat3b(1, 1, cv::Vec3b(100, 2, 255)), cv::Matx33d::eye(), canvas);
  EXPECT_EQ(canvas(0, 0), cv::Vec3b(44, 3, 254));
}

}  // namespace
}  // namespace symbench::generators
