#include "detectors/recursive_wavelet/stages.h"

#include <algorithm>
#include <utility>

#include "core/status_macros.h"
#include "detectors/pixel_check/tidy.h"
#include "detectors/recursive_wavelet/duplicates.h"
#include "detectors/recursive_wavelet/hubs.h"
#include "detectors/wavelet_sym/wavelet_sym.h"
#include "opencv2/imgproc.hpp"

namespace symbench::recursive_wavelet {
namespace {

constexpr int kShrinkFactor = 4;
constexpr int kRepairedSidePx = 192;

// The program has no such limits. Ours bound time and memory, and seldom bind if faithful.
struct Limits {
  int side_px = 0;
  int pieces = 0;
  int axes_per_piece = 0;
};
constexpr Limits kFaithfulLimits{512, 500, 30};
constexpr Limits kRepairedLimits{kRepairedSidePx, 26, 10};

const Limits& LimitsOf(Mode mode) {
  return mode == Mode::kFaithful ? kFaithfulLimits : kRepairedLimits;
}

cv::Mat WorkingCopy(const cv::Mat& picture, Mode mode) {
  cv::Mat copy = picture;
  if (mode == Mode::kFaithful) {
    const cv::Size quarter(std::max(1, picture.cols / kShrinkFactor),
                           std::max(1, picture.rows / kShrinkFactor));
    cv::resize(picture, copy, quarter, 0, 0, cv::INTER_AREA);
  }
  return Reduce(copy, LimitsOf(mode).side_px);
}

template <typename Accepts>
std::vector<Centre> Circles(const std::vector<Axis>& axes, const Accepts& accepts) {
  std::vector<Centre> circles;
  for (size_t i = 0; i < axes.size(); ++i) {
    for (size_t j = i + 1; j < axes.size(); ++j) {
      const std::optional<Centre> circle = CircleOf(axes[i], axes[j]);
      if (circle && accepts(axes[i], axes[j])) circles.push_back(*circle);
    }
  }
  return circles;
}

}  // namespace

AxisFinder WaveletFinder(Mode mode) {
  const WaveletSymOptions options{
      .mode = mode == Mode::kFaithful ? WaveletSymMode::kOriginal : WaveletSymMode::kRepaired,
      .max_axes = LimitsOf(mode).axes_per_piece};
  return [options](const cv::Mat& piece) { return WaveletSym(piece, options); };
}

absl::StatusOr<Reflections> FindReflections(const cv::Mat& picture, const AxisFinder& find,
                                            Mode mode) {
  const cv::Mat copy = WorkingCopy(picture, mode);
  Reflections found{mode, copy.size()};
  ASSIGN_OR_RETURN(found.groups, FindGroups(copy, find, mode, LimitsOf(mode).pieces));
  if (mode == Mode::kChecked) {
    found.check.emplace(picture, found.size);
    found.loose = found.strict = found.check->Axes(Filter(found.groups, {}));
  } else {
    found.loose = Filter(found.groups, kLooseFilter);
    found.strict = Filter(found.groups, kStrictFilter);
  }
  return found;
}

Prediction FindRotations(const Reflections& reflections, const Forest* forest) {
  const auto accepts = [&](const Axis& first, const Axis& second) {
    if (forest == nullptr) return PassesRule(first, second, reflections.size, reflections.mode);
    return forest->Probability(FeaturesOf(first, second, reflections.size)) > 0.5;
  };
  std::vector<Centre> circles =
      Circles(forest == nullptr ? reflections.strict : reflections.loose, accepts);
  if (!reflections.check) {
    return {.axes = WithoutDuplicates(reflections.strict, reflections.size, reflections.mode),
            .centres = WithoutDuplicates(circles, reflections.size)};
  }
  const std::vector<Centre> hubs = Hubs(Filter(reflections.groups, {}), reflections.size);
  circles.insert(circles.end(), hubs.begin(), hubs.end());
  return Tidy({.axes = reflections.strict, .centres = reflections.check->Centres(circles)});
}

}  // namespace symbench::recursive_wavelet
