#include "detectors/mirror_match/centres.h"

#include <algorithm>

#include "detectors/mirror_match/map.h"
#include "detectors/pixel_check/pixel_check.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::mirror_match {
namespace {

constexpr float kNoCentreLogit = -8;
constexpr double kMinLogit = -4.5;
constexpr size_t kMaxPeaks = 8;
constexpr size_t kMaxProposals = 10;
constexpr size_t kMaxCrossed = 4;
constexpr int kApartPx = 16;

std::vector<Centre> Peaks(const Decoding& decoding) {
  const cv::Size cells = decoding.size / kCellAcross;
  cv::Mat1f logits = cv::Mat1f::zeros(cells);
  for (const Logits& of_window : decoding.all_logits) {
    logits += InImage(of_window.centre, of_window.window, decoding.size, cells, kNoCentreLogit) /
              decoding.all_logits.size();
  }
  std::vector<Centre> peaks;
  while (peaks.size() < kMaxPeaks) {
    double logit = 0;
    cv::Point cell;
    cv::minMaxLoc(logits, nullptr, &logit, nullptr, &cell);
    if (logit < kMinLogit) break;
    peaks.push_back({Rescale(cell, cells, decoding.size)});
    cv::circle(logits, cell, 2 * kApartPx / kCellAcross, kNoCentreLogit, cv::FILLED);
  }
  return peaks;
}

}  // namespace

std::vector<Centre> FindCentres(const cv::Mat& pixels, const Decoding& decoding,
                                const std::vector<Axis>& axes) {
  std::vector<Centre> proposed = Peaks(decoding);
  for (size_t i = 0; i < std::min(axes.size(), kMaxCrossed); ++i) {
    for (size_t j = 0; j < i && proposed.size() < kMaxProposals; ++j) {
      const std::optional<Point> point = Crossing(axes[i].segment, axes[j].segment);
      const auto near = [&](const Centre& other) {
        return cv::norm(other.position - *point) < kApartPx / 2.0;
      };
      if (point && std::ranges::none_of(proposed, near)) proposed.push_back({*point});
    }
  }
  if (proposed.empty()) return {};
  return pixel_check::PixelCheck(pixels, decoding.size).Centres(proposed);
}

}  // namespace symbench::detectors::mirror_match
