#include "detectors/wavelet_sym/peaks.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include "opencv2/imgproc.hpp"

namespace symbench::detectors::wavelet_sym {
namespace {

// The rows repeated beyond each end of the angles. The authors' are enough to smooth a peak, but
// not the cells that it is compared with.
int Margin(const AxisGrid& grid) {
  return grid.mode() == WaveletSymMode::kOriginal ? kPeakReach : 2 * kPeakReach;
}

// Cell (a, b) is at row a - 1 + margin and column b - 1.
cv::Mat1f Tally(const std::vector<Vote>& votes, const AxisGrid& grid) {
  const int margin = Margin(grid);
  cv::Mat1f table = cv::Mat1f::zeros(kAngles + 2 * margin, grid.distances());
  for (const Vote& vote : votes) {
    table(vote.cell.angle - 1 + margin, vote.cell.distance - 1) += vote.weight;
  }
  const auto repeat = [&](int from, int to) {
    if (grid.mode() == WaveletSymMode::kOriginal) {
      std::copy_n(table[from], table.cols, table[to]);
    } else {
      std::reverse_copy(table[from], table[from] + table.cols - 1, table[to]);
    }
  };
  for (int i = 0; i < margin; ++i) {
    repeat(kAngles + i, i);
    repeat(margin + i, kAngles + margin + i);
  }
  return table;
}

cv::Mat1f Smooth(const cv::Mat1f& table, WaveletSymMode mode) {
  // The authors' kernel has an even size, and so lies half a cell off centre.
  const int taps = 2 * kPeakReach + (mode == WaveletSymMode::kOriginal ? 0 : 1);
  // Not cv::getGaussianKernel, which rounds the two middle taps of an even size up to 1.
  cv::Mat1f kernel(taps, 1);
  for (int i = 0; i < taps; ++i) kernel(i) = std::exp(-std::pow(i - (taps - 1) / 2.0, 2) / 50);
  kernel /= cv::sum(kernel)[0];
  const int anchor = (taps - 1) / 2;
  cv::Mat1f smooth;
  cv::sepFilter2D(table, smooth, CV_32F, kernel, kernel, {anchor, anchor}, 0, cv::BORDER_CONSTANT);
  return smooth;
}

// Whether a cell exceeds 24 others on three rings around it.
bool IsPeak(const float* cell, ptrdiff_t row) {
  for (const auto& [straight, diagonal] : {std::pair(1, 1), {3, 2}, {kPeakReach, 7}}) {
    for (const ptrdiff_t offset :
         {ptrdiff_t{straight}, straight * row, diagonal * (row + 1), diagonal * (row - 1)}) {
      if (*cell <= cell[offset] || *cell <= cell[-offset]) return false;
    }
  }
  return true;
}

// By distance, then angle.
std::vector<Peak> LocalMaxima(const cv::Mat1f& smooth, const AxisGrid& grid) {
  const float minimum = 0.01 * cv::norm(smooth, cv::NORM_INF);
  std::vector<Peak> peaks;
  for (int angle = 1; angle <= kAngles; ++angle) {
    const float* const row = smooth[angle - 1 + Margin(grid)];
    for (int x = kPeakReach; x < smooth.cols - kPeakReach; ++x) {
      if (row[x] > std::max({minimum, row[x - 1], row[x + 1]}) && IsPeak(row + x, smooth.cols)) {
        peaks.push_back({{angle, x + 1}, row[x]});
      }
    }
  }
  std::ranges::stable_sort(peaks, {}, [](const Peak& peak) { return peak.cell.distance; });
  return peaks;
}

// Drops one of each two close peaks, closest first. The authors drop the later in the list.
std::vector<Peak> Thin(std::vector<Peak> peaks, const AxisGrid& grid) {
  std::vector<std::tuple<int, size_t, size_t>> close;
  for (size_t i = 0; i < peaks.size(); ++i) {
    for (size_t j = i + 1; j < peaks.size(); ++j) {
      const auto [angle, distance] = grid.Offset(peaks[i].cell, peaks[j].cell);
      const int squared = angle * angle + distance * distance;
      if (squared < kPeakReach * kPeakReach) close.emplace_back(squared, i, j);
    }
  }
  std::ranges::sort(close);
  for (const auto& [squared, i, j] : close) {
    if (peaks[i].score == 0 || peaks[j].score == 0) continue;
    const bool keep_later =
        grid.mode() == WaveletSymMode::kRepaired && peaks[j].score > peaks[i].score;
    peaks[keep_later ? i : j].score = 0;
  }
  std::erase_if(peaks, [](const Peak& peak) { return peak.score == 0; });
  return peaks;
}

}  // namespace

std::vector<Peak> FindPeaks(const std::vector<Vote>& votes, const AxisGrid& grid) {
  if (votes.empty()) return {};
  std::vector<Peak> peaks = Thin(LocalMaxima(Smooth(Tally(votes, grid), grid.mode()), grid), grid);
  std::ranges::stable_sort(peaks, std::greater(), &Peak::score);
  return peaks;
}

}  // namespace symbench::detectors::wavelet_sym
