// A detector as a C++ class: the long axis of the image's edges.
//
//   ./bazelw build //examples:moments && ./symbench compare bazel-bin/examples/moments

#include <cmath>

#include "opencv2/imgproc.hpp"
#include "runner/external/serve.h"

namespace {

class Moments : public symbench::Detector {
 public:
  absl::StatusOr<symbench::Prediction> Detect(const symbench::Query& query) const override {
    cv::Mat grey;
    cv::Mat1f dx;
    cv::Mat1f dy;
    cv::cvtColor(query.pixels, grey, cv::COLOR_BGR2GRAY);
    cv::Sobel(grey, dx, CV_32F, 1, 0);
    cv::Sobel(grey, dy, CV_32F, 0, 1);
    const cv::Moments m = cv::moments(cv::Mat1f(dx.mul(dx) + dy.mul(dy)));
    if (m.m00 == 0) return symbench::Prediction{};
    const cv::Point2d middle(m.m10 / m.m00, m.m01 / m.m00);
    const double angle = std::atan2(2 * m.mu11, m.mu20 - m.mu02) / 2;
    const double variance =
        (m.mu20 + m.mu02 + std::hypot(2 * m.mu11, m.mu20 - m.mu02)) / (2 * m.m00);
    const cv::Point2d reach = 1.7 * std::sqrt(variance) * symbench::Direction(angle);
    return symbench::Prediction{.axes = {{.segment = {middle - reach, middle + reach}}}};
  }
};

}  // namespace

int main() { return symbench::Serve(Moments()); }
