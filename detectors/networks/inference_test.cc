#include "detectors/networks/inference.h"

#include "gtest/gtest.h"
#include "learning/preprocessing.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::networks {
namespace {

// Predicts the red of its input, less that of the corner.
class RedChannel : public Model {
 public:
  absl::StatusOr<cv::Mat1f> Run(const cv::Mat3f& input, cv::Size size) const override {
    cv::Mat1f red;
    cv::extractChannel(input, red, 0);
    return cv::Mat1f(learning::Resize(red - red(0, 0), size) / 5);
  }
};

TEST(PredictMap, AMapComesBackWhereTheImageHasIt) {
  using learning::Fit;
  cv::Mat3b pixels = cv::Mat3b::zeros(200, 300);
  cv::line(pixels, cv::Point(120, 80), cv::Point(150, 110), {0, 0, 255}, 10);
  for (const Fit fit : {Fit::kStretch, Fit::kPad, Fit::kOwnSize}) {
    const learning::Recipe recipe = {.side_px = 97,
                                     .fit = fit,
                                     .views = learning::Views::kMirrored,
                                     .loss = learning::Loss::kSquaredError};
    const cv::Moments moments = cv::moments(*PredictMap(RedChannel(), recipe, pixels));
    EXPECT_LT(cv::norm(Point(moments.m10, moments.m01) / moments.m00 - Point(135, 95)), 0.2);
    for (const cv::Size size : {cv::Size(1, 1), cv::Size(3, 2000)}) {
      EXPECT_EQ(PredictMap(RedChannel(), recipe, cv::Mat1b::zeros(size))->size(), size);
    }
  }
}

}  // namespace
}  // namespace symbench::detectors::networks
