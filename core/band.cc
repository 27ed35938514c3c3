#include "core/band.h"

#include <algorithm>
#include <cstring>

#include "core/prediction.h"
#include "opencv2/imgproc.hpp"

namespace symbench {

std::vector<PixelRun> Band(const Segment& segment, int width_px, cv::Size size) {
  const cv::Point a(static_cast<int>(segment.a.x), static_cast<int>(segment.a.y));
  const cv::Point b(static_cast<int>(segment.b.x), static_cast<int>(segment.b.y));
  const cv::Point margin(width_px / 2 + 3, width_px / 2 + 3);
  const cv::Rect ends(a, b);
  const cv::Rect reach = cv::Rect(ends.tl() - margin, ends.br() + margin) & cv::Rect({}, size);

  // OpenCV's clipping moves pixels, so the mask needs the image's size. Only the part within
  // reach of the line is cleared and read.
  cv::Mat1b mask(size);
  mask(reach) = 0;
  cv::line(mask, a, b, 1, width_px);

  std::vector<PixelRun> runs;
  for (int y = reach.y; y < reach.br().y; ++y) {
    const uint8_t* const row = mask[y];
    const auto next = [&](int x, int value) {
      const void* found = std::memchr(row + x, value, reach.br().x - x);
      return found ? static_cast<int>(static_cast<const uint8_t*>(found) - row) : reach.br().x;
    };
    for (int x = next(reach.x, 1); x < reach.br().x; x = next(runs.back().end, 1)) {
      runs.push_back({y, x, next(x, 0)});
    }
  }
  return runs;
}

cv::Mat1f DrawAxisMap(const std::vector<Axis>& axes, cv::Size size) {
  cv::Mat1f map = cv::Mat1f::zeros(size);
  const std::vector<double> scores = RelativeScores(axes);
  for (size_t i = 0; i < axes.size(); ++i) {
    for (const PixelRun& run : Band(axes[i].segment, kAxisWidthPx, size)) {
      float* const row = map[run.y];
      for (int x = run.begin; x < run.end; ++x) row[x] = std::max<float>(row[x], scores[i]);
    }
  }
  return map;
}

}  // namespace symbench
