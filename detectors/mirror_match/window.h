// The network knows only upright axes. It sees the picture through windows, each turned so that
// the axes of one direction stand upright in it.
//
// All lengths are in pixels of the working picture, whose longer side is kWorkingSidePx.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "detectors/mirror_match/design.h"
#include "detectors/mirror_match/kernels.h"
#include "opencv2/core/matx.hpp"

namespace symbench::mirror_match {

inline constexpr int kWorkingSidePx = 512;

// The network answers for cells of this size, in a window's units: finely across the axis, where
// place matters, and coarsely along it.
inline constexpr int kCellAcross = 4;
inline constexpr int kCellAlong = 16;

// A picture's size while it is worked on. No side is under 8.
cv::Size WorkingSize(cv::Size size);

enum class Bearing { kUpright, kLevel, kOblique };

// Within 4 degrees of upright or level, or neither.
Bearing BearingOf(Point direction);

struct Window {
  Point centre{};
  Point across{};    // One unit to the right in the window.
  Point along{};     // One unit down.
  cv::Size units{};  // Multiples of 32.

  cv::Size cells() const { return {units.width / kCellAcross, units.height / kCellAlong}; }

  // From (column, row) of a grid of this many cells over the window, to the picture.
  cv::Matx23d Placement(cv::Size grid) const;
};

// The window about the middle of the picture for axes at this angle, `step` pixels to a unit. It
// holds the whole picture, except for the tips of its corners.
Window WindowAt(cv::Size picture, double angle_rad, double step);

// Those for each of the design's angles, from level.
std::vector<Window> WindowsOf(cv::Size picture, const Design& design);

// The same window seen from behind: left and right swap, and so do the ends of a level one.
Window FromBehind(Window window);

// Reads a grid of `cells` over the window from a `source` grid that spans the picture.
Resampling ResamplingOf(const Window& window, cv::Size cells, cv::Size picture, GridShape source);

inline Point Apply(const cv::Matx23d& map, double x, double y) { return map * cv::Vec3d(x, y, 1); }

}  // namespace symbench::mirror_match
