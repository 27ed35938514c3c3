// The two stages of the paper, apart, so that each can be timed and the second can be trained.

#pragma once

#include <optional>
#include <vector>

#include "core/prediction.h"
#include "detectors/pixel_check/pixel_check.h"
#include "detectors/recursive_wavelet/forest.h"
#include "detectors/recursive_wavelet/recursion.h"

namespace symbench::detectors::recursive_wavelet {

// WaveletSym, original if faithful and else repaired.
AxisFinder WaveletFinder(Mode mode);

// What the first stage found, in pixels of the working copy.
struct Reflections {
  Mode mode = Mode::kChecked;
  cv::Size size{};
  std::vector<Group> groups{};
  // After the loose and the strict filter. If checked, both are the axes that passed the check.
  std::vector<Axis> loose{};
  std::vector<Axis> strict{};
  std::optional<pixel_check::PixelCheck> check{};
};

// The working copy is a quarter of the image's size if faithful (at most 512 pixels long), and
// else at most 192 pixels long. The thresholds on scores belong to about that size.
absl::StatusOr<Reflections> FindReflections(const cv::Mat& image, const AxisFinder& find,
                                            Mode mode);

// What to report, still in pixels of the working copy. Centres come from the pairs of loose axes
// that the forest accepts, or without a forest from the pairs of strict axes that the rule accepts.
// If checked, the points through which most of the groups' axes pass are tried too: a rosette
// without mirrors shows only in that way, by its round outline.
Prediction FindRotations(const Reflections& reflections, const Forest* forest);

}  // namespace symbench::detectors::recursive_wavelet
