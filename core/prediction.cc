#include "core/prediction.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "opencv2/imgproc.hpp"

namespace symbench {

void SortByScore(Prediction& prediction) {
  std::ranges::sort(prediction.axes, {}, [](const Axis& axis) {
    const std::pair a(axis.segment.a.x, axis.segment.a.y);
    const std::pair b(axis.segment.b.x, axis.segment.b.y);
    return std::tuple(-axis.score, axis.depth, std::min(a, b), std::max(a, b));
  });
  std::ranges::sort(prediction.centres, {}, [](const Centre& centre) {
    return std::tuple(-centre.score, centre.position.x, centre.position.y, centre.radius_px,
                      centre.order);
  });
}

std::vector<double> RelativeScores(const std::vector<Axis>& axes) {
  double best = 0;
  for (const Axis& axis : axes) best = std::max(best, axis.score);
  std::vector<double> relative;
  relative.reserve(axes.size());
  for (const Axis& axis : axes) relative.push_back(best > 0 ? axis.score / best : 0);
  return relative;
}

cv::Mat Reduce(const cv::Mat& image, int max_side_px) {
  const double scale = static_cast<double>(max_side_px) / std::max(image.cols, image.rows);
  if (scale >= 1) return image;
  const cv::Size size(std::max(1, cvRound(image.cols * scale)),
                      std::max(1, cvRound(image.rows * scale)));
  cv::Mat reduced;
  cv::resize(image, reduced, size, 0, 0, cv::INTER_AREA);
  return reduced;
}

Prediction Rescale(Prediction prediction, cv::Size from, cv::Size to) {
  for (cv::Mat1f* map : {&prediction.map, &prediction.centre_map}) {
    if (map->empty() || map->size() == to) continue;
    cv::Mat1f resized;
    cv::resize(*map, resized, to, 0, 0, cv::INTER_LINEAR);
    *map = resized;
  }
  const double scale =
      static_cast<double>(std::max(to.width, to.height)) / std::max(from.width, from.height);
  for (Axis& axis : prediction.axes) {
    axis.segment = {Rescale(axis.segment.a, from, to), Rescale(axis.segment.b, from, to)};
    axis.width_px *= scale;
  }
  for (Centre& centre : prediction.centres) {
    centre.position = Rescale(centre.position, from, to);
    centre.radius_px *= scale;
  }
  return prediction;
}

}  // namespace symbench
