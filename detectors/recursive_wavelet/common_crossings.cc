#include "detectors/recursive_wavelet/common_crossings.h"

#include <cmath>

#include "core/centre_peaks.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::recursive_wavelet {
namespace {

constexpr double kBlurPx = 1.5;

}  // namespace

std::vector<Centre> CommonCrossings(const std::vector<Axis>& axes, cv::Size size) {
  cv::Mat1f votes(size, 0);
  for (size_t i = 0; i < axes.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const std::optional<Point> crossing = Crossing(axes[i].segment, axes[j].segment);
      if (!crossing) continue;
      const double sine = std::sin(AngleBetween(axes[i].segment, axes[j].segment));
      votes(cv::Point(*crossing)) += axes[i].score * axes[j].score * sine * sine;
    }
  }
  cv::GaussianBlur(votes, votes, {}, kBlurPx);
  return CentrePeaks(votes);
}

}  // namespace symbench::detectors::recursive_wavelet
