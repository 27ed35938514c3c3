#include "detectors/loy/vote_table.h"

#include <algorithm>
#include <functional>

#include "opencv2/imgproc.hpp"

namespace symbench::detectors::loy {
namespace {

constexpr int kSmoothingReach = 5;
constexpr int kClearingReach = 10;

// Has the sum 1.
const cv::Mat1d& Kernel() {
  static const cv::Mat taps = cv::getGaussianKernel(2 * kSmoothingReach + 1, 2.5);
  static const cv::Mat1d kernel = taps * taps.t();
  return kernel;
}

double MiddleTap() { return Kernel()(kSmoothingReach, kSmoothingReach); }

}  // namespace

inline std::optional<cv::Point> VoteTable::Inside(cv::Point cell) const {
  if (seam_ == Seam::kReversed && (cell.y < 0 || cell.y >= sums_.rows)) {
    cell = {sums_.cols - 1 - cell.x, (cell.y + sums_.rows) % sums_.rows};
  }
  if (!cv::Rect({}, sums_.size()).contains(cell)) return std::nullopt;
  return cell;
}

void VoteTable::Add(cv::Point cell, double weight) {
  const cv::Mat1d& kernel = Kernel();
  const double scale = weight / MiddleTap();
  for (int dy = -kSmoothingReach; dy <= kSmoothingReach; ++dy) {
    for (int dx = -kSmoothingReach; dx <= kSmoothingReach; ++dx) {
      const std::optional<cv::Point> near = Inside(cell + cv::Point(dx, dy));
      if (near) sums_(*near) += scale * kernel(kSmoothingReach + dy, kSmoothingReach + dx);
    }
  }
}

std::vector<Peak> VoteTable::Peaks(double min_votes) const {
  std::vector<cv::Point> cells;
  cv::findNonZero(sums_ > std::max(min_votes, cv::norm(sums_, cv::NORM_INF) / 2), cells);
  std::ranges::stable_sort(cells, std::greater(), [&](cv::Point cell) { return sums_(cell); });

  cv::Mat1b cleared = cv::Mat1b::zeros(sums_.size());
  std::vector<Peak> peaks;
  for (const cv::Point cell : cells) {
    if (cleared(cell) != 0) continue;
    peaks.push_back({cell, sums_(cell) * MiddleTap()});
    for (int dy = -kClearingReach; dy <= kClearingReach; ++dy) {
      for (int dx = -kClearingReach; dx <= kClearingReach; ++dx) {
        if (const std::optional<cv::Point> near = Inside(cell + cv::Point(dx, dy))) {
          cleared(*near) = 1;
        }
      }
    }
  }
  return peaks;
}

}  // namespace symbench::detectors::loy
