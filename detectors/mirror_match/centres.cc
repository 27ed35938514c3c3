#include "detectors/mirror_match/centres.h"

#include <algorithm>

#include "detectors/mirror_match/map.h"
#include "detectors/pixel_check/pixel_check.h"
#include "opencv2/imgproc.hpp"

namespace symbench::mirror_match {
namespace {

constexpr float kNoCentreLogit = -8;
constexpr double kLeastLogit = -4.5;
constexpr size_t kMostPeaks = 8;
constexpr size_t kMostProposals = 10;
constexpr size_t kMostCrossed = 4;
constexpr int kApartPx = 16;

std::vector<Centre> Peaks(const Reading& reading) {
  const cv::Size cells = reading.size / kCellAcross;
  cv::Mat1f logits = cv::Mat1f::zeros(cells);
  for (const Answer& answer : reading.answers) {
    logits += InPicture(answer.centre, answer.window, reading.size, cells, kNoCentreLogit) /
              reading.answers.size();
  }
  std::vector<Centre> peaks;
  while (peaks.size() < kMostPeaks) {
    double logit = 0;
    cv::Point cell;
    cv::minMaxLoc(logits, nullptr, &logit, nullptr, &cell);
    if (logit < kLeastLogit) break;
    peaks.push_back({Rescale(cell, cells, reading.size)});
    cv::circle(logits, cell, 2 * kApartPx / kCellAcross, kNoCentreLogit, cv::FILLED);
  }
  return peaks;
}

}  // namespace

std::vector<Centre> FindCentres(const cv::Mat& pixels, const Reading& reading,
                                const std::vector<Axis>& axes) {
  std::vector<Centre> proposed = Peaks(reading);
  for (size_t i = 0; i < std::min(axes.size(), kMostCrossed); ++i) {
    for (size_t j = 0; j < i && proposed.size() < kMostProposals; ++j) {
      const std::optional<Point> point = Crossing(axes[i].segment, axes[j].segment);
      const auto near = [&](const Centre& other) {
        return cv::norm(other.position - *point) < kApartPx / 2.0;
      };
      if (point && std::ranges::none_of(proposed, near)) proposed.push_back({*point});
    }
  }
  if (proposed.empty()) return {};
  return PixelCheck(pixels, reading.size).Centres(proposed);
}

}  // namespace symbench::mirror_match
