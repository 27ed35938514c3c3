#include "detectors/cicconet/correlation_kernels.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detectors/cicconet/correlation_kernels.cc"
#include "hwy/foreach_target.h"
// This must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace symbench::detectors::cicconet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<int32_t, kBatch> kSums;
constexpr hn::Repartition<int16_t, decltype(kSums)> kSamples;
constexpr hn::Rebind<float, decltype(kSums)> kScores;
using Sums = hn::Vec<decltype(kSums)>;

int32_t DotKernel(const int16_t* first, size_t first_step, const int16_t* second,
                  size_t second_step, size_t side) {
  const size_t lanes = hn::Lanes(kSamples);
  Sums sum = hn::Zero(kSums);
  for (size_t y = 0; y < side; ++y, first += first_step, second += second_step) {
    size_t x = 0;
    for (; x + lanes <= side; x += lanes) {
      sum += hn::WidenMulPairwiseAdd(kSums, hn::LoadU(kSamples, first + x),
                                     hn::LoadU(kSamples, second + x));
    }
    if (x == side) continue;
    sum += hn::WidenMulPairwiseAdd(kSums, hn::LoadN(kSamples, first + x, side - x),
                                   hn::LoadN(kSamples, second + x, side - x));
  }
  return hn::ReduceSum(kSums, sum);
}

// The sums of products of one patch in each lane with the windows at kSpareColumns corners in a
// row. `weights` holds two neighbouring samples of every patch, then the next two.
HWY_INLINE void Correlate(const Windows& windows, cv::Point corner, const int16_t* weights,
                          Sums (&sums)[kSpareColumns]) {
  HWY_UNROLL(8)
  for (Sums& sum : sums) sum = hn::Zero(kSums);
  for (int y = 0; y < windows.side; ++y) {
    const int16_t* row = &windows.image(corner.y + y, corner.x);
    for (int x = 0; x < windows.side; x += 2, weights += 2 * kBatch) {
      const auto weight = hn::LoadU(kSamples, weights);
      HWY_UNROLL(8)
      for (int i = 0; i < kSpareColumns; ++i) {
        int32_t pair = 0;
        std::memcpy(&pair, row + x + i, sizeof pair);
        sums[i] +=
            hn::WidenMulPairwiseAdd(kSums, weight, hn::BitCast(kSamples, hn::Set(kSums, pair)));
      }
    }
  }
}

// Writes the index, in row order, of each patch's best window.
void SearchKernel(const Windows& windows, const int16_t* weights, const float* means,
                  int32_t* indices) {
  const cv::Size corners = windows.sums.size();
  for (size_t lane = 0; lane < kBatch; lane += hn::Lanes(kSums)) {
    const auto mean = hn::LoadU(kScores, means + lane);
    auto best = hn::Set(kScores, std::numeric_limits<float>::lowest());
    Sums best_index = hn::Zero(kSums);
    for (int y = 0; y < corners.height; ++y) {
      for (int x = 0; x < corners.width; x += kSpareColumns) {
        Sums sums[kSpareColumns];
        Correlate(windows, {x, y}, weights + 2 * lane, sums);
        HWY_UNROLL(8)
        for (int i = 0; i < kSpareColumns; ++i) {
          if (x + i >= corners.width) break;
          const auto score =
              (hn::ConvertTo(kScores, sums[i]) - mean * hn::Set(kScores, windows.sums(y, x + i))) *
              hn::Set(kScores, windows.inverse_norms(y, x + i));
          best_index = hn::IfThenElse(hn::RebindMask(kSums, score > best),
                                      hn::Set(kSums, y * corners.width + x + i), best_index);
          best = hn::Max(best, score);
        }
      }
    }
    hn::StoreU(best_index, kSums, indices + lane);
  }
}

}  // namespace
}  // namespace symbench::detectors::cicconet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace symbench::detectors::cicconet {

HWY_EXPORT(DotKernel);
HWY_EXPORT(SearchKernel);

int32_t Dot(const cv::Mat1s& first, cv::Point first_corner, const cv::Mat1s& second,
            cv::Point second_corner, int side) {
  return HWY_DYNAMIC_DISPATCH(DotKernel)(&first(first_corner), first.step1(),
                                         &second(second_corner), second.step1(), side);
}

std::array<cv::Point, kBatch> BestWindows(const Windows& windows,
                                          const std::array<cv::Mat1s, kBatch>& patches) {
  const int area = windows.side * windows.side;
  std::vector<int16_t> weights(area * kBatch);
  std::array<float, kBatch> means{};
  for (int patch = 0; patch < kBatch; ++patch) {
    for (int y = 0, i = 0; y < windows.side; ++y) {
      for (int x = 0; x < windows.side; ++x, ++i) {
        weights[(i / 2 * kBatch + patch) * 2 + i % 2] = patches[patch](y, x);
        means[patch] += patches[patch](y, x);
      }
    }
    means[patch] /= area;
  }
  std::array<int32_t, kBatch> indices{};
  HWY_DYNAMIC_DISPATCH(SearchKernel)(windows, weights.data(), means.data(), indices.data());
  std::array<cv::Point, kBatch> corners;
  for (int patch = 0; patch < kBatch; ++patch) {
    corners[patch] = {indices[patch] % windows.sums.cols, indices[patch] / windows.sums.cols};
  }
  return corners;
}

}  // namespace symbench::detectors::cicconet
#endif
