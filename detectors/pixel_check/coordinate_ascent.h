// Coordinate ascent, with which both checks settle a rough candidate on the symmetry beside it.

#pragma once

#include <initializer_list>
#include <utility>

namespace symbench::detectors::pixel_check {

// Improves `fit`, which has a member `evidence`. `moved(fit, coordinate, step_px)` is the fit
// after a step along coordinate 0 or 1. Steps are of one pixel, and then of a half.
template <typename Fit, typename Moved>
Fit CoordinateAscent(Fit fit, const Moved& moved) {
  constexpr int kMaxRounds = 3;
  for (const double step_px : {1.0, 0.5}) {
    bool improved = true;
    for (int round = 0; improved && round < (step_px == 1 ? kMaxRounds : 1); ++round) {
      improved = false;
      for (const int coordinate : {0, 1}) {
        for (const double sign : {1, -1}) {
          Fit other = moved(fit, coordinate, sign * step_px);
          if (other.evidence <= fit.evidence) continue;
          fit = std::move(other);
          improved = true;
          break;
        }
      }
    }
  }
  return fit;
}

}  // namespace symbench::detectors::pixel_check
