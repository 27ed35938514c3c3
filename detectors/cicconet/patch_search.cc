#include "detectors/cicconet/patch_search.h"

#include <algorithm>
#include <cmath>

#include "opencv2/imgproc.hpp"

namespace symbench::detectors::cicconet {
namespace {

constexpr int kCoarseness = kPatchUnitPx / 2;

// Each pixel becomes the mean of the block of which it is the top left corner.
cv::Mat1b BlockMeans(const cv::Mat1b& image) {
  cv::Mat1b means;
  cv::blur(image, means, {kCoarseness, kCoarseness}, {0, 0}, cv::BORDER_REPLICATE);
  return means;
}

cv::Mat1s Subsample(const cv::Mat1b& block_means, const cv::Rect& area) {
  cv::Mat1s coarse(area.size() / kCoarseness);
  for (int y = 0; y < coarse.rows; ++y) {
    for (int x = 0; x < coarse.cols; ++x) {
      coarse(y, x) = block_means(area.y + kCoarseness * y, area.x + kCoarseness * x);
    }
  }
  return coarse;
}

Windows WindowsOf(const cv::Mat1s& image, int side) {
  const cv::Rect corners(0, 0, image.cols - side + 1, image.rows - side + 1);
  cv::Mat1d sums;
  cv::Mat1d squares;
  cv::boxFilter(image, sums, CV_64F, {side, side}, {0, 0}, /*normalize=*/false);
  cv::boxFilter(cv::Mat1d(image).mul(cv::Mat1d(image)), squares, CV_64F, {side, side}, {0, 0},
                /*normalize=*/false);
  Windows windows{.side = side, .sums = sums(corners), .inverse_norms = cv::Mat1f(corners.size())};
  cv::copyMakeBorder(image, windows.image, 0, 0, 0, kSpareColumns, cv::BORDER_CONSTANT);
  for (int y = 0; y < corners.height; ++y) {
    for (int x = 0; x < corners.width; ++x) {
      const double energy = squares(y, x) - sums(y, x) * sums(y, x) / (side * side);
      windows.inverse_norms(y, x) = energy > 0.5 ? 1 / std::sqrt(energy) : 0;
    }
  }
  return windows;
}

}  // namespace

PatchSearch::PatchSearch(const cv::Mat1b& image, int side_px) : margin_px_(side_px / 4) {
  cv::Mat1b padded;
  cv::copyMakeBorder(image, padded, margin_px_, margin_px_, margin_px_, margin_px_,
                     cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
  fine_ = WindowsOf(padded, side_px);
  coarse_ = WindowsOf(Subsample(BlockMeans(padded), {{}, padded.size()}), side_px / kCoarseness);
}

PatchMatch PatchSearch::CoordinateAscent(const cv::Mat1s& source, cv::Point corner,
                                         cv::Point start) const {
  const int side = fine_.side;
  const double sum = cv::sum(source({corner, cv::Size(side, side)}))[0];
  const double mean = sum / (side * side);
  const double energy = Dot(source, corner, source, corner, side) - mean * sum;
  const auto score = [&](cv::Point place) {
    return (Dot(source, corner, fine_.image, place, side) - mean * fine_.sums(place)) *
           fine_.inverse_norms(place);
  };
  const cv::Rect places({}, fine_.sums.size());
  cv::Point best = start;
  double best_score = score(start);
  for (cv::Point from(-1, -1); from != best;) {
    from = best;
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        const cv::Point place = from + cv::Point(dx, dy);
        if (place == from || !places.contains(place)) continue;
        if (const double here = score(place); here > best_score) {
          best_score = here;
          best = place;
        }
      }
    }
  }
  return {best - cv::Point(margin_px_, margin_px_) - corner,
          energy > 0 ? best_score / std::sqrt(energy) : 0};
}

std::vector<PatchMatch> PatchSearch::Locate(const cv::Mat1b& source,
                                            std::span<const cv::Point> corners) const {
  const cv::Mat1b block_means = BlockMeans(source);
  const cv::Mat1s wide = source;
  std::vector<PatchMatch> matches;
  for (size_t first = 0; first < corners.size(); first += kBatch) {
    const size_t count = std::min<size_t>(kBatch, corners.size() - first);
    std::array<cv::Mat1s, kBatch> patches;
    for (size_t i = 0; i < kBatch; ++i) {
      patches[i] =
          i < count ? Subsample(block_means, {corners[first + i], cv::Size(fine_.side, fine_.side)})
                    : patches[0];
    }
    const std::array<cv::Point, kBatch> rough = BestWindows(coarse_, patches);
    for (size_t i = 0; i < count; ++i) {
      matches.push_back(CoordinateAscent(wide, corners[first + i], rough[i] * kCoarseness));
    }
  }
  return matches;
}

}  // namespace symbench::detectors::cicconet
