#include "core/centre_peaks.h"

#include <utility>

#include "opencv2/imgproc.hpp"

namespace symbench {
namespace {

constexpr size_t kMaxPeaks = 10;

}  // namespace

std::vector<Centre> CentrePeaks(const cv::Mat1f& map) {
  if (map.empty()) return {};
  const int side = 2 * cvRound(CentreTolerancePx(map.size())) + 1;
  cv::Mat1f greatest;
  cv::dilate(map, greatest, cv::getStructuringElement(cv::MORPH_RECT, {side, side}));
  double floor = 0;
  cv::minMaxLoc(map, &floor);

  cv::Mat1i labels;
  cv::Mat statistics;
  cv::Mat1d centroids;
  const int count = cv::connectedComponentsWithStats((map >= greatest) & (map > floor), labels,
                                                     statistics, centroids);
  Prediction peaks{.centres = std::vector<Centre>(count - 1)};
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.cols; ++x) {
      const int label = labels(y, x);
      if (label == 0) continue;
      peaks.centres[label - 1] = {.position = {centroids(label, 0), centroids(label, 1)},
                                  .score = map(y, x)};
    }
  }
  SortByScore(peaks);
  if (peaks.centres.size() > kMaxPeaks) peaks.centres.resize(kMaxPeaks);
  return std::move(peaks.centres);
}

std::vector<Centre> CentresOf(const Prediction& prediction) {
  return prediction.centres.empty() && !prediction.centres_complete
             ? CentrePeaks(prediction.centre_map)
             : prediction.centres;
}

double CentreTolerancePx(cv::Size size, double share) {
  constexpr double kMinTolerancePx = 5;
  return std::max(kMinTolerancePx, share * std::min(size.width, size.height));
}

}  // namespace symbench
