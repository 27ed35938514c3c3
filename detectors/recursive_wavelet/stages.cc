#include "detectors/recursive_wavelet/stages.h"

#include <algorithm>
#include <utility>

#include "core/status_macros.h"
#include "detectors/pixel_check/pruning.h"
#include "detectors/recursive_wavelet/common_crossings.h"
#include "detectors/recursive_wavelet/duplicates.h"
#include "detectors/wavelet_sym/wavelet_sym.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::recursive_wavelet {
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

cv::Mat WorkingCopy(const cv::Mat& image, Mode mode) {
  cv::Mat copy = image;
  if (mode == Mode::kFaithful) {
    const cv::Size quarter(std::max(1, image.cols / kShrinkFactor),
                           std::max(1, image.rows / kShrinkFactor));
    cv::resize(image, copy, quarter, 0, 0, cv::INTER_AREA);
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
  const wavelet_sym::WaveletSymOptions options{.mode = mode == Mode::kFaithful
                                                           ? wavelet_sym::WaveletSymMode::kOriginal
                                                           : wavelet_sym::WaveletSymMode::kRepaired,
                                               .max_axes = LimitsOf(mode).axes_per_piece};
  return [options](const cv::Mat& piece) { return wavelet_sym::WaveletSym(piece, options); };
}

absl::StatusOr<Reflections> FindReflections(const cv::Mat& image, const AxisFinder& find,
                                            Mode mode) {
  const cv::Mat copy = WorkingCopy(image, mode);
  Reflections found{mode, copy.size()};
  ASSIGN_OR_RETURN(found.groups, FindGroups(copy, find, mode, LimitsOf(mode).pieces));
  if (mode == Mode::kChecked) {
    found.check.emplace(image, found.size);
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
  const std::vector<Centre> common_crossings =
      CommonCrossings(Filter(reflections.groups, {}), reflections.size);
  circles.insert(circles.end(), common_crossings.begin(), common_crossings.end());
  return pixel_check::Prune(
      {.axes = reflections.strict, .centres = reflections.check->Centres(circles)});
}

}  // namespace symbench::detectors::recursive_wavelet
