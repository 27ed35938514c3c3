#include "detectors/loy/blobs.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "opencv2/core.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detectors/loy/blobs.cc"
#include "hwy/foreach_target.h"
// The rest must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace symbench::detectors::loy::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;
constexpr int kLanes = hn::MaxLanes(Tag());

constexpr int kDifferences = kLevelsPerOctave + 2;
constexpr int kBorder = 5;
constexpr int kMaxMoves = 5;
constexpr double kMinContrast = 255 * 0.04 / kLevelsPerOctave;
constexpr double kEdgeRatio = 10;

// The last three rows of every difference of an octave.
class RecentRows {
 public:
  explicit RecentRows(const Octave& octave)
      : octave_(octave), rows_(3 * kDifferences, octave.levels[0].cols + kRowSlack, 0.0F) {}

  float* Row(int level, int y) { return rows_[3 * level + y % 3]; }

  void Compute(int y) {
    const int width = octave_.levels[0].cols;
    for (int level = 0; level < kDifferences; ++level) {
      const float* const fine = octave_.levels[level][y];
      const float* const coarse = octave_.levels[level + 1][y];
      float* const out = Row(level, y);
      for (int x = 0; x < width; x += kLanes) {
        hn::StoreU(hn::LoadU(Tag(), coarse + x) - hn::LoadU(Tag(), fine + x), Tag(), out + x);
      }
    }
  }

 private:
  const Octave& octave_;
  cv::Mat1f rows_;
};

// Appends (x, y, level) for the extrema in row y that have half the contrast needed.
void ScanRow(RecentRows& recent, int y, int width, std::vector<cv::Vec3i>& extrema) {
  const float* rows[kDifferences][3];
  for (int i = 0; i < 3 * kDifferences; ++i) rows[i / 3][i % 3] = recent.Row(i / 3, y - 1 + i % 3);
  for (int x = kBorder; x < width - kBorder; x += kLanes) {
    Floats high[kDifferences];
    Floats low[kDifferences];
#pragma GCC unroll 8
    for (int level = 0; level < kDifferences; ++level) {
      high[level] = hn::Set(Tag(), kMinContrast / 2);
      low[level] = hn::Set(Tag(), -kMinContrast / 2);
#pragma GCC unroll 9
      for (int i = 0; i < 9; ++i) {
        const Floats value = hn::LoadU(Tag(), rows[level][i / 3] + x - 1 + i % 3);
        high[level] = hn::Max(high[level], value);
        low[level] = hn::Min(low[level], value);
      }
    }
#pragma GCC unroll 4
    for (int level = 1; level <= kLevelsPerOctave; ++level) {
      const Floats value = hn::LoadU(Tag(), rows[level][1] + x);
      const auto extreme =
          hn::Or(value >= hn::Max(hn::Max(high[level - 1], high[level]), high[level + 1]),
                 value <= hn::Min(hn::Min(low[level - 1], low[level]), low[level + 1]));
      for (uint64_t lanes = hn::BitsFromMask(Tag(), extreme); lanes != 0; lanes &= lanes - 1) {
        extrema.emplace_back(x + hwy::Num0BitsBelowLS1Bit_Nonzero64(lanes), y, level);
      }
    }
  }
}

struct Quadratic {
  double value = 0;
  cv::Vec3d gradient{};
  cv::Matx33d hessian{};
};

// The differences of Gaussians about sample (x, y, level), by central differences.
Quadratic Fit(const Octave& octave, const cv::Vec3i& sample) {
  const auto at = [&](const cv::Vec3i& offset) -> double {
    const cv::Vec3i p = sample + offset;
    return octave.levels[p[2] + 1](p[1], p[0]) - octave.levels[p[2]](p[1], p[0]);
  };
  const cv::Vec3i steps[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  Quadratic fit{.value = at({})};
  for (int i = 0; i < 3; ++i) {
    const cv::Vec3i& a = steps[i];
    fit.gradient[i] = (at(a) - at(-a)) / 2;
    fit.hessian(i, i) = at(a) + at(-a) - 2 * fit.value;
    for (int j = 0; j < i; ++j) {
      const cv::Vec3i& b = steps[j];
      fit.hessian(i, j) = fit.hessian(j, i) = (at(a + b) + at(-a - b) - at(a - b) - at(b - a)) / 4;
    }
  }
  return fit;
}

bool IsEdge(const cv::Matx33d& hessian) {
  const cv::Matx22d spatial = hessian.get_minor<2, 2>(0, 0);
  return std::pow(cv::trace(spatial), 2) * kEdgeRatio >=
         std::pow(kEdgeRatio + 1, 2) * cv::determinant(spatial);
}

std::optional<Blob> Refine(const std::vector<Octave>& octaves, int octave, cv::Vec3i sample) {
  const cv::Size size = octaves[octave].levels[0].size();
  const cv::Rect inside(kBorder, kBorder, size.width - 2 * kBorder, size.height - 2 * kBorder);
  for (int move = 0; move < kMaxMoves; ++move) {
    const cv::Point place(sample[0], sample[1]);
    if (!inside.contains(place) || sample[2] < 1 || sample[2] > kLevelsPerOctave) break;
    const Quadratic fit = Fit(octaves[octave], sample);
    const cv::Vec3d offset = -fit.hessian.solve(fit.gradient, cv::DECOMP_LU);
    const double farthest =
        std::max({std::abs(offset[0]), std::abs(offset[1]), std::abs(offset[2])});
    if (farthest > size.width + size.height) break;
    if (farthest > 0.5) {
      sample += cv::Vec3i(offset);
      continue;
    }
    const double contrast = std::abs(fit.value + fit.gradient.dot(offset) / 2);
    if (contrast < kMinContrast || IsEdge(fit.hessian)) break;
    return Blob{octave, sample[2], Point(sample[0] + offset[0], sample[1] + offset[1]),
                SigmaOfLevel(sample[2] + offset[2]), contrast};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Blob> UnsortedBlobs(const std::vector<Octave>& octaves) {
  std::vector<Blob> blobs;
  for (int octave = 0; octave < std::ssize(octaves); ++octave) {
    const cv::Size size = octaves[octave].levels[0].size();
    RecentRows recent(octaves[octave]);
    recent.Compute(kBorder - 1);
    recent.Compute(kBorder);
    std::vector<cv::Vec3i> extrema;
    for (int y = kBorder; y < size.height - kBorder; ++y) {
      recent.Compute(y + 1);
      extrema.clear();
      ScanRow(recent, y, size.width, extrema);
      for (const cv::Vec3i& sample : extrema) {
        if (const std::optional<Blob> blob = Refine(octaves, octave, sample))
          blobs.push_back(*blob);
      }
    }
  }
  return blobs;
}

}  // namespace symbench::detectors::loy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace symbench::detectors::loy {

HWY_EXPORT(UnsortedBlobs);

std::vector<Blob> FindBlobs(const std::vector<Octave>& octaves) {
  std::vector<Blob> blobs = HWY_DYNAMIC_DISPATCH(UnsortedBlobs)(octaves);
  const auto key = [](const Blob& blob) {
    return std::tuple(-blob.contrast, blob.octave, blob.level, blob.position.y, blob.position.x);
  };
  std::ranges::sort(blobs, {}, key);
  blobs.erase(std::ranges::unique(blobs, {}, key).begin(), blobs.end());
  return blobs;
}

}  // namespace symbench::detectors::loy
#endif
