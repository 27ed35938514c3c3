#include "detectors/pixel_check/edge_field.h"

#include <algorithm>
#include <cmath>

#include "core/prediction.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::pixel_check {
namespace {

constexpr int kFinestSidePx = 256;
constexpr double kBlurPx = 1;
// In CIELAB units a pixel. Slopes well under this, or under the image's mean, count for little.
constexpr float kMinClearSlope = 1;

cv::Mat3f Lab(const cv::Mat& image) {
  cv::Mat colour = image;
  if (colour.channels() == 1) cv::cvtColor(colour, colour, cv::COLOR_GRAY2BGR);
  cv::Mat3f lab;
  cv::cvtColor(cv::Mat3f(colour) / 255, lab, cv::COLOR_BGR2Lab);
  return lab;
}

}  // namespace

EdgeField::EdgeField(const cv::Mat& image, int side_px) {
  cv::Mat3f lab = Lab(Reduce(image, side_px));
  size_ = lab.size();
  cv::GaussianBlur(lab, lab, {}, kBlurPx, kBlurPx, cv::BORDER_REPLICATE);
  cv::Mat3f dx;
  cv::Mat3f dy;
  cv::Scharr(lab, dx, -1, 1, 0, 1.0 / 32, 0, cv::BORDER_REPLICATE);
  cv::Scharr(lab, dy, -1, 0, 1, 1.0 / 32, 0, cv::BORDER_REPLICATE);

  const auto squared = [](const Edge& edge) {
    return edge.first.squaredNorm() + edge.second.squaredNorm();
  };
  const auto widen = [](const cv::Vec3f& v) { return Eigen::Vector4f(v[0], v[1], v[2], 0); };
  double sum = 0;
  edges_.reserve(lab.total());
  for (int i = 0; i < size_.area(); ++i) {
    sum += std::sqrt(squared(edges_.emplace_back(widen(dx(i)), widen(dy(i)))));
  }
  const float clear = std::max<float>(kMinClearSlope, sum / size_.area());
  for (Edge& edge : edges_) {
    const float scale = 1 / std::sqrt(squared(edge) + clear * clear);
    edge = {scale * edge.first, scale * edge.second};
  }
}

EdgePyramid::EdgePyramid(const cv::Mat& image, cv::Size size) : image_size(size) {
  const cv::Mat finest = Reduce(image, kFinestSidePx);
  for (int side_px = kFinestSidePx / 4; side_px <= kFinestSidePx; side_px *= 2) {
    if (levels.emplace_back(finest, side_px).size() == finest.size()) break;
  }
}

Run BestRun(const std::vector<float>& values) {
  Run best;
  Run current;
  for (int i = 0; i < std::ssize(values); ++i) {
    if (current.sum <= 0) current = {.first = i};
    current.last = i;
    current.sum += values[i];
    if (current.sum > best.sum) best = current;
  }
  return best;
}

Run WithoutTails(const std::vector<float>& values, Run run) {
  const double slight = 0.02 * run.sum;
  for (double tail = 0; run.first < run.last && (tail += values[run.first]) < slight;) ++run.first;
  for (double tail = 0; run.first < run.last && (tail += values[run.last]) < slight;) --run.last;
  return run;
}

}  // namespace symbench::detectors::pixel_check
