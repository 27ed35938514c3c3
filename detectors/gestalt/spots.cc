#include "detectors/gestalt/spots.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/spot_rendering.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::gestalt {
namespace {

// In grey levels.
constexpr int kMinInkPeak = 40;
constexpr int kNoise = 4;

// A spot is fitted down to this share of its peak, below which its neighbours take over.
constexpr double kSlopeFloor = 0.55;
constexpr int kMaxFits = 4;

// The darkest first. Pixels on the border have too few neighbours to be fitted.
std::vector<cv::Point> InkPeaks(const cv::Mat1b& ink) {
  std::vector<cv::Point> peaks;
  for (int y = 1; y < ink.rows - 1; ++y) {
    const uint8_t* const row = ink[y];
    for (int x = 1; x < ink.cols - 1; ++x) {
      if (row[x] < kMinInkPeak || row[x - 1] >= row[x] || row[x + 1] > row[x]) continue;
      const auto maximum = [&](int line) {
        return *std::max_element(ink[line] + x - 1, ink[line] + x + 2);
      };
      if (maximum(y - 1) < row[x] && maximum(y + 1) <= row[x]) peaks.emplace_back(x, y);
    }
  }
  std::ranges::stable_sort(peaks, {}, [&](cv::Point peak) { return -ink(peak); });
  peaks.resize(std::min<size_t>(peaks.size(), kMaxSpotPeaks));
  return peaks;
}

// The peak's eight neighbours, and the pixels that can be reached from them without climbing and
// that no spot explains yet. Marking them `taken` visits each pixel once, whatever the image.
std::vector<cv::Point> Slopes(const cv::Mat1b& ink, const cv::Mat1b& explained, cv::Point peak,
                              cv::Mat1b& taken) {
  std::vector<cv::Point> pixels(9);
  for (int i = 0; i < 9; ++i) pixels[i] = peak + cv::Point(i % 3 - 1, i / 3 - 1);
  for (const cv::Point pixel : pixels) taken(pixel) = 1;
  const cv::Rect frame({}, ink.size());
  const double floor = kSlopeFloor * ink(peak);
  for (size_t i = 0; i < pixels.size(); ++i) {
    for (const cv::Point step : {cv::Point(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      const cv::Point next = pixels[i] + step;
      if (!frame.contains(next) || taken(next) || ink(next) < floor || ink(next) > ink(pixels[i]) ||
          ink(next) <= explained(next) + kNoise) {
        continue;
      }
      taken(next) = 1;
      pixels.push_back(next);
    }
  }
  return pixels;
}

cv::Vec6d Monomials(Point p) { return {1, p.x, p.y, p.x * p.x, p.x * p.y, p.y * p.y}; }

// The quadratic, about `origin`, nearest to the logarithm of the ink. Weighting by the ink squared
// makes its errors count in grey levels.
cv::Vec6d FitLogInk(const cv::Mat1b& ink, const std::vector<cv::Point>& pixels, cv::Point origin) {
  cv::Matx66d normal;
  cv::Vec6d moments;
  for (const cv::Point pixel : pixels) {
    const double value = std::max<double>(ink(pixel), 0.25);
    const cv::Vec6d terms = Monomials(pixel - origin) * value;
    normal += terms * terms.t();
    moments += terms * (value * std::log(value));
  }
  return normal.solve(moments, cv::DECOMP_CHOLESKY);
}

// Other spots can only add ink, so pixels darker than the fit are dropped and it is made again.
cv::Vec6d FitBeneath(const cv::Mat1b& ink, std::vector<cv::Point> pixels, cv::Point peak) {
  cv::Vec6d quadratic;
  for (int fit = 0; fit < kMaxFits && pixels.size() >= 7; ++fit) {
    quadratic = FitLogInk(ink, pixels, peak);
    const auto foreign = [&](cv::Point pixel) {
      return ink(pixel) > std::exp(quadratic.dot(Monomials(pixel - peak))) + kNoise / 2.0;
    };
    if (std::erase_if(pixels, foreign) == 0) break;
  }
  return quadratic;
}

// Nothing unless the quadratic has a top near `peak`, and a size that `area_px` pixels can attest.
std::optional<Primitive> SpotOf(const cv::Vec6d& q, cv::Point peak, double area_px) {
  const cv::Matx22d precision(-2 * q[3], -q[4], -q[4], -2 * q[5]);
  const double determinant = cv::determinant(precision);
  if (!(determinant > 0 && precision(0, 0) > 0)) return std::nullopt;
  const Point top = precision.inv() * Point(q[1], q[2]);
  const double scale = std::sqrt(1 / std::sqrt(determinant) / (kSpotLength * kSpotWidth));
  if (cv::norm(top) > 1 + scale / 8 || scale * scale > 100 * area_px) return std::nullopt;
  return Primitive{Point(peak) + top, scale, std::atan2(q[4], q[3] - q[5]) / 2,
                   std::min(1.0, std::exp(q.dot(Monomials(top))) / 255)};
}

}  // namespace

SpotFit FitSpots(const cv::Mat1b& grey) {
  const cv::Mat1b ink = ~grey;
  cv::Mat1b explained = cv::Mat1b::zeros(ink.size());
  cv::Mat1b taken = cv::Mat1b::zeros(ink.size());
  SpotFit fit;
  for (const cv::Point peak : InkPeaks(ink)) {
    if (ink(peak) <= explained(peak) + kNoise) continue;
    const std::vector<cv::Point> slopes = Slopes(ink, explained, peak, taken);
    if (const auto spot = SpotOf(FitBeneath(ink, slopes, peak), peak, slopes.size())) {
      fit.primitives.push_back(*spot);
      AddInk(*spot, explained);
    }
  }
  fit.unexplained =
      cv::norm(ink, explained, cv::NORM_L1) / std::max(1.0, cv::norm(ink, cv::NORM_L1));
  return fit;
}

}  // namespace symbench::detectors::gestalt
