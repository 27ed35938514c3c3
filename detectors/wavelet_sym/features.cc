#include "detectors/wavelet_sym/features.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "detectors/wavelet_sym/edges.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::wavelet_sym {
namespace {

// With MATLAB's weights, which round differently from OpenCV's.
cv::Mat1b Grey(const cv::Mat& image) {
  if (image.channels() == 1) return image;
  cv::Mat1b grey(image.size());
  for (int y = 0; y < image.rows; ++y) {
    const auto* const row = image.ptr<cv::Vec3b>(y);
    std::transform(row, row + image.cols, grey[y], [](const cv::Vec3b& bgr) {
      return (114021 * bgr[0] + 587043 * bgr[1] + 298936 * bgr[2] + 500000) / 1000000;
    });
  }
  return grey;
}

// Evenly spaced from `reach` to side - 1 - reach; none if fewer than three fit.
std::vector<int> CellCentres(int side, int reach) {
  const int count = (side - 2 * reach) / (2 * reach + 1) + 1;
  if (count < 3) return {};
  std::vector<int> centres(count);
  for (int i = 0; i < count; ++i) {
    centres[i] = reach + std::lround(i * (side - 1.0 - 2 * reach) / (count - 1));
  }
  return centres;
}

cv::Rect Window(cv::Point centre, int reach) {
  return {centre.x - reach, centre.y - reach, 2 * reach + 1, 2 * reach + 1};
}

// The first in row order on a tie.
cv::Point Strongest(const cv::Mat1f& amplitude, const cv::Rect& cell) {
  cv::Point best = cell.tl();
  for (int y = cell.y; y < cell.br().y; ++y) {
    const float* const greatest =
        std::max_element(&amplitude(y, cell.x), amplitude[y] + cell.br().x);
    if (*greatest > amplitude(best)) best = cv::Point(greatest - amplitude[y], y);
  }
  return best;
}

bool StandsOut(const cv::Mat1f& strength, cv::Point cell, double greatest) {
  double low = 0;
  double high = 0;
  cv::minMaxIdx(strength(Window(cell, 1)), &low, &high);
  return strength(cell) > 0.5 * high && low > 0.01 * greatest;
}

Histogram Normalised(Histogram histogram) {
  const float sum = std::accumulate(histogram.begin(), histogram.end(), 0.0F);
  for (float& bin : histogram) bin = sum > 0 ? bin / sum : 0;
  return histogram;
}

Histogram Texture(const Edges& edges, const cv::Rect& cell, int own, WaveletSymMode mode) {
  const auto bin = [mode](int orientation) {
    return mode == WaveletSymMode::kOriginal ? std::min(orientation + 1, kBins - 1) : orientation;
  };
  Histogram histogram{};
  for (int y = cell.y; y < cell.br().y; ++y) {
    for (int x = cell.x; x < cell.br().x; ++x) {
      histogram[bin(edges.orientation(y, x))] += edges.amplitude(y, x);
    }
  }
  std::ranges::rotate(histogram, histogram.begin() + bin(own));
  return Normalised(histogram);
}

// In integers, so that a colour on the border of two bins never depends on rounding.
int HsvBin(int blue, int green, int red) {
  const int value = std::max({blue, green, red});
  const int range = value - std::min({blue, green, red});
  // In sixths of a turn, times the range.
  int hue = red == value     ? green - blue
            : green == value ? 2 * range + blue - red
                             : 4 * range + red - green;
  if (hue < 0) hue += 6 * range;
  const int hue_bin = hue == 0 ? 7 : 4 * hue / (3 * range);  // Hue 0 counts as a whole turn.
  return 4 * hue_bin + (value > 0 && 2 * range >= value ? 2 : 0) + (value >= 128 ? 1 : 0);
}

Histogram Colours(const cv::Mat3b& window) {
  Histogram histogram{};
  for (const cv::Vec3b& bgr : window) ++histogram[HsvBin(bgr[0], bgr[1], bgr[2])];
  return Normalised(histogram);
}

// Counts only the levels from the mean to one sample deviation above it, as the authors do.
Histogram Levels(const cv::Mat1b& window) {
  const double count = window.total();
  const double sum = cv::sum(window)[0];
  const double deviation = std::sqrt((window.dot(window) - sum * sum / count) / (count - 1));
  Histogram histogram{};
  for (const int level : window) {
    const double z = deviation > 0 ? (level - sum / count) / deviation : 0;
    if (z >= 0 && z <= 1) ++histogram[std::min(static_cast<int>(z * kBins), kBins - 1)];
  }
  return Normalised(histogram);
}

}  // namespace

std::vector<Feature> FindFeatures(const cv::Mat& image, WaveletSymMode mode) {
  const int reach = (std::max(image.cols, image.rows) + 25) / 50;
  const std::vector<int> xs = CellCentres(image.cols, reach);
  const std::vector<int> ys = CellCentres(image.rows, reach);
  if (reach == 0 || xs.empty() || ys.empty()) return {};

  const Edges edges = FindEdges(Grey(image));
  cv::Mat_<cv::Point> points(ys.size(), xs.size());
  cv::Mat1f strength(points.size());
  for (int row = 0; row < points.rows; ++row) {
    for (int column = 0; column < points.cols; ++column) {
      points(row, column) = Strongest(edges.amplitude, Window({xs[column], ys[row]}, reach));
      strength(row, column) = edges.amplitude(points(row, column));
    }
  }

  const double greatest = cv::norm(strength, cv::NORM_INF);
  std::vector<Feature> features;
  for (int row = 1; row + 1 < points.rows; ++row) {
    for (int column = 1; column + 1 < points.cols; ++column) {
      if (!StandsOut(strength, {column, row}, greatest)) continue;
      const cv::Point pixel = points(row, column);
      const int orientation = edges.orientation(pixel);
      const cv::Mat around = image(Window(pixel, reach));
      features.push_back({pixel, orientation,
                          Texture(edges, Window({xs[column], ys[row]}, reach), orientation, mode),
                          image.channels() == 1 ? Levels(around) : Colours(around)});
    }
  }
  return features;
}

}  // namespace symbench::detectors::wavelet_sym
