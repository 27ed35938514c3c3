#include "detectors/cicconet/end_points.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "detectors/cicconet/morlet.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::cicconet {
namespace {

constexpr int kStrongest = 5;
constexpr int kWindow = 10;
constexpr double kNoiseShare = 0.05;
constexpr std::array<double, 5> kDirectionsDeg = {-60, -30, 0, 30, 60};

// The image rotated so that the chord runs down the middle column.
cv::Mat1f Vertical(const cv::Mat1f& image, const Segment& chord, int border) {
  const Point along = (chord.b - chord.a) / Length(chord);
  const Point across(along.y, -along.x);
  const int reach = std::max(image.cols, image.rows) / 2;
  const Point origin = chord.a - reach * across;
  const cv::Matx23d to_source(across.x, along.x, origin.x, across.y, along.y, origin.y);
  cv::Mat1f rotated;
  cv::warpAffine(image, rotated, to_source, {2 * reach + 1, static_cast<int>(Length(chord)) + 1},
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, border);
  return rotated;
}

std::vector<double> RowStrengths(const cv::Mat1f& grey, const Segment& chord, double sigma_px) {
  // The image's own border must not count as an edge.
  const cv::Mat1f rotated = Vertical(grey, chord, cv::BORDER_REPLICATE);
  const cv::Mat1f inside = Vertical(cv::Mat1f(grey.size(), 1), chord, cv::BORDER_CONSTANT);
  std::array<cv::Mat1f, kDirectionsDeg.size()> magnitudes;
  for (size_t i = 0; i < magnitudes.size(); ++i) {
    const ComplexImage response =
        Convolve(rotated, MorletWavelet(sigma_px, Radians(kDirectionsDeg[i])));
    cv::magnitude(response.real, response.imaginary, magnitudes[i]);
  }
  std::vector<double> strengths(rotated.rows);
  std::vector<float> products(std::max(rotated.cols / 2, kStrongest));
  for (int y = 0; y < rotated.rows; ++y) {
    std::ranges::fill(products, 0);
    for (int left = 0, right = rotated.cols - 1; left < right; ++left, --right) {
      for (size_t i = 0; i < magnitudes.size(); ++i) {
        products[left] =
            std::max(products[left],
                     magnitudes[i](y, left) * magnitudes[magnitudes.size() - 1 - i](y, right));
      }
      products[left] *= inside(y, left) * inside(y, right);
    }
    std::ranges::partial_sort(products, products.begin() + kStrongest, std::greater());
    strengths[y] = std::accumulate(products.begin(), products.begin() + kStrongest, 0.0);
  }
  return strengths;
}

// The index of the first rise, or 0. Strengths beyond the ends are 0.
int FirstRise(const std::vector<double>& strengths) {
  const int count = static_cast<int>(strengths.size());
  std::vector<double> rises(count + 1);
  double greatest = 0;
  for (int i = 0; i < count; ++i) {
    for (int k = 1; k <= kWindow; ++k) {
      rises[i] += (i + k < count ? strengths[i + k] : 0) - (i >= k ? strengths[i - k] : 0);
    }
    greatest = std::max(greatest, std::abs(rises[i]));
  }
  for (int i = 0; i < count; ++i) {
    if (rises[i] > kNoiseShare * greatest && rises[i] >= rises[i + 1]) return i;
  }
  return 0;
}

}  // namespace

std::optional<Segment> FindEndPoints(const cv::Mat1f& grey, const ScoredLine& line,
                                     double sigma_px) {
  const Point along = Direction(line.normal_rad + kPi / 2);
  const double far = cv::norm(line.through) + grey.cols + grey.rows;
  const std::optional<Segment> chord =
      Clip({line.through - far * along, line.through + far * along}, Frame(grey.size()));
  if (!chord || Length(*chord) < 1) return std::nullopt;

  std::vector<double> strengths = RowStrengths(grey, *chord, sigma_px);
  const int first = FirstRise(strengths);
  std::ranges::reverse(strengths);
  const int last = static_cast<int>(strengths.size()) - 1 - FirstRise(strengths);
  if (first >= last) return chord;
  return Segment{chord->a + first * along, chord->a + last * along};
}

}  // namespace symbench::detectors::cicconet
