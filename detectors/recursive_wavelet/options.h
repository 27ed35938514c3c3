// The settings of Ponse, Kononova, Loleyt and van Stein, "Using Machine Learning to Detect
// Rotational Symmetries from Reflectional Symmetries in 2D Images", 2021 (arXiv:2201.06594). Where
// their program says more than the paper, we follow the program.

#pragma once

#include <array>
#include <string_view>

namespace symbench::detectors::recursive_wavelet {

enum class Mode {
  // The program's steps and thresholds, on a quarter of the image's size.
  kFaithful,
  // Compares angles where the program compares slopes, works at one size whatever the image's,
  // and visits a bounded number of pieces, the shallowest first.
  kRepaired,
  // As repaired, but axes and centres are checked against the pixels in place of the score filters
  // and the removal of duplicates. Centres then have an order. This step is ours.
  kChecked,
};

inline constexpr std::array<std::string_view, 3> kModeNames = {"faithful", "repaired", "checked"};

// An axis stays if it scores `relative` of its group's best, and that best scores `absolute`.
struct ScoreFilter {
  double absolute = 0;
  double relative = 0;
};

inline constexpr ScoreFilter kLooseFilter{0.09, 0.35};
inline constexpr ScoreFilter kStrictFilter{0.20, 0.70};

}  // namespace symbench::detectors::recursive_wavelet
