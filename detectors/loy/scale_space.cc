#include "detectors/loy/scale_space.h"

#include <algorithm>
#include <cmath>

#include "opencv2/imgproc.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detectors/loy/scale_space.cc"
#include "hwy/foreach_target.h"
// The rest must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace symbench::detectors::loy::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 8>;
constexpr int kLanes = hn::MaxLanes(Tag());
constexpr int kMinSide = 12;
// Rows are filtered in whole runs of this many samples.
constexpr int kRun = 32;

int InWholeRuns(int width) { return (width + kRun - 1) / kRun * kRun; }

// out[x] = sum_k taps[k] inputs[k][x], for a symmetric kernel of odd size.
void Convolve(const std::vector<const float*>& inputs, const cv::Mat1f& taps, int width,
              float* out) {
  constexpr int kVectors = 4;
  const int reach = taps.rows / 2;
  const float* const* const middle = &inputs[reach];
  const float* const weights = taps[reach];
  for (int x = 0; x < width; x += kVectors * kLanes) {
    hn::Vec<Tag> sums[kVectors];
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) {
      sums[v] = hn::Set(Tag(), weights[0]) * hn::LoadU(Tag(), middle[0] + x + v * kLanes);
    }
    for (int k = 1; k <= reach; ++k) {
#pragma GCC unroll 4
      for (int v = 0; v < kVectors; ++v) {
        const auto pair = hn::LoadU(Tag(), middle[-k] + x + v * kLanes) +
                          hn::LoadU(Tag(), middle[k] + x + v * kLanes);
        sums[v] = hn::MulAdd(hn::Set(Tag(), weights[k]), pair, sums[v]);
      }
    }
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) hn::StoreU(sums[v], Tag(), out + x + v * kLanes);
  }
}

int Mirror(int index, int side) {
  return index >= 0 && index < side ? index
                                    : cv::borderInterpolate(index, side, cv::BORDER_REFLECT_101);
}

// Raises the blur of a level from one sigma to another.
void Blur(const cv::Mat1f& in, double from_sigma, double to_sigma, cv::Mat1f& out) {
  const double sigma = std::sqrt(to_sigma * to_sigma - from_sigma * from_sigma);
  const int reach = cvRound(4 * sigma);
  const cv::Mat1f taps = cv::getGaussianKernel(2 * reach + 1, sigma, CV_32F);
  cv::Mat1f buffer = cv::Mat1f::zeros(1, InWholeRuns(in.cols) + 2 * kRun);
  float* const line = buffer[0] + kRun;
  std::vector<const float*> rows(taps.rows);
  std::vector<const float*> shifts(taps.rows);
  for (int k = 0; k < taps.rows; ++k) shifts[k] = line + k - reach;
  for (int y = 0; y < in.rows; ++y) {
    for (int k = 0; k < taps.rows; ++k) rows[k] = in[Mirror(y + k - reach, in.rows)];
    Convolve(rows, taps, in.cols, line);
    for (int k = 1; k <= reach; ++k) {
      line[-k] = line[Mirror(-k, in.cols)];
      line[in.cols - 1 + k] = line[Mirror(in.cols - 1 + k, in.cols)];
    }
    Convolve(shifts, taps, in.cols, out[y]);
  }
}

// The levels share one block of memory, which the allocator can reuse for the next image.
Octave EmptyOctave(cv::Size size, double spacing_px) {
  Octave octave{.spacing_px = spacing_px};
  cv::Mat1f block(size.height * octave.levels.size(), InWholeRuns(size.width) + kRowSlack);
  block.colRange(size.width, block.cols) = 0;
  for (int i = 0; i < std::ssize(octave.levels); ++i) {
    octave.levels[i] = block(cv::Rect({0, i * size.height}, size));
  }
  return octave;
}

void Double(const cv::Mat1b& grey, cv::Mat1f& doubled) {
  for (int y = 0; y < doubled.rows; ++y) {
    const uint8_t* const above = grey[y / 2];
    const uint8_t* const below = grey[(y + 1) / 2];
    float* const out = doubled[y];
    for (int x = 0; x + 1 < grey.cols; ++x) {
      out[2 * x] = 0.5F * (above[x] + below[x]);
      out[2 * x + 1] = 0.25F * (above[x] + below[x] + above[x + 1] + below[x + 1]);
    }
    out[doubled.cols - 1] = 0.5F * (above[grey.cols - 1] + below[grey.cols - 1]);
  }
}

void Halve(const cv::Mat1f& level, cv::Mat1f& half) {
  for (int y = 0; y < half.rows; ++y) {
    const float* const in = level[2 * y];
    float* const out = half[y];
    for (int x = 0; x < half.cols; ++x) out[x] = in[2 * x];
  }
}

}  // namespace

std::vector<Octave> Octaves(const cv::Mat1b& grey) {
  std::vector<Octave> octaves;
  double spacing_px = 0.5;
  for (cv::Size size = grey.size() * 2 - cv::Size(1, 1);
       std::min(size.width, size.height) >= kMinSide;
       size = (size + cv::Size(1, 1)) / 2, spacing_px *= 2) {
    Octave octave = EmptyOctave(size, spacing_px);
    if (octaves.empty()) {
      Double(grey, octave.levels[1]);
      Blur(octave.levels[1], 1, SigmaOfLevel(0), octave.levels[0]);
    } else {
      Halve(octaves.back().levels[kLevelsPerOctave], octave.levels[0]);
    }
    for (int i = 1; i < std::ssize(octave.levels); ++i) {
      Blur(octave.levels[i - 1], SigmaOfLevel(i - 1), SigmaOfLevel(i), octave.levels[i]);
    }
    octaves.push_back(octave);
  }
  return octaves;
}

}  // namespace symbench::detectors::loy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace symbench::detectors::loy {

HWY_EXPORT(Octaves);

std::vector<Octave> BuildScaleSpace(const cv::Mat1b& grey) {
  return HWY_DYNAMIC_DISPATCH(Octaves)(grey);
}

}  // namespace symbench::detectors::loy
#endif
