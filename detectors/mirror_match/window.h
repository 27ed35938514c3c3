// The network knows only vertical axes. It sees the image through windows, each rotated so that
// the axes of one direction are vertical in it.
//
// All lengths are in pixels of the working image, whose longer side is kWorkingSidePx.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "detectors/mirror_match/kernels.h"
#include "detectors/mirror_match/recipe.h"
#include "opencv2/core/matx.hpp"

namespace symbench::detectors::mirror_match {

inline constexpr int kWorkingSidePx = 512;

// The network predicts for cells of this size, in a window's units: finely across the axis, where
// place matters, and coarsely along it.
inline constexpr int kCellAcross = 4;
inline constexpr int kCellAlong = 16;

// An image's size while it is worked on. No side is under 8.
cv::Size WorkingSize(cv::Size size);

enum class AxisDirection { kVertical, kHorizontal, kOblique };

// Within 4 degrees of vertical or horizontal, or neither.
AxisDirection AxisDirectionOf(Point direction);

struct Window {
  Point centre{};
  Point across{};    // One unit to the right in the window.
  Point along{};     // One unit down.
  cv::Size units{};  // Multiples of 32.

  cv::Size cells() const { return {units.width / kCellAcross, units.height / kCellAlong}; }

  // From (column, row) of a grid of this many cells over the window, to the image.
  cv::Matx23d Placement(cv::Size grid) const;
};

// The window about the middle of the image for axes at this angle, `step` pixels to a unit. It
// holds the whole image, except for the tips of its corners.
Window WindowAt(cv::Size image, double angle_rad, double step);

// Those for each of the recipe's angles, from horizontal.
std::vector<Window> WindowsOf(cv::Size image, const Recipe& recipe);

// The same window flipped: left and right swap, and so do the ends of a horizontal one.
Window Flipped(Window window);

// Reads a grid of `cells` over the window from a `source` grid that spans the image.
Resampling ResamplingOf(const Window& window, cv::Size cells, cv::Size image, GridShape source);

inline Point Apply(const cv::Matx23d& map, double x, double y) { return map * cv::Vec3d(x, y, 1); }

}  // namespace symbench::detectors::mirror_match
