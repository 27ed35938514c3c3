// The table in which WaveletSym votes for axes, and the geometry of its cells.
//
// With L the image's longer side, pixel (x, y) lies at P = (y + 1 - H/2, x + 1 - W/2) / L. An
// axis is the line P . (cos gamma, sin gamma) = rho, with gamma in [0, pi], so the angle wraps
// round at horizontal axes. Cells count from 1, as in the authors' program.

#pragma once

#include "core/geometry.h"
#include "detectors/wavelet_sym/mode.h"

namespace symbench::detectors::wavelet_sym {

inline constexpr int kAngles = 360;

struct Cell {
  int angle = 0;     // 1..kAngles.
  int distance = 0;  // 1..distances().
};

class AxisGrid {
 public:
  AxisGrid(cv::Size size, WaveletSymMode mode);

  WaveletSymMode mode() const { return mode_; }
  int distances() const { return distances_; }

  // The cell of the perpendicular bisector of two different pixels.
  Cell Bisector(cv::Point first, cv::Point second) const;

  // A cell's axis in pixels, reaching beyond the image at both ends.
  Segment Line(Cell cell) const;

  // The steps from one cell to another. When repaired, the shorter way may cross the seam.
  Cell Offset(Cell from, Cell to) const;

 private:
  // P, with its first component in x.
  Point Centred(cv::Point pixel) const;

  cv::Size size_;
  WaveletSymMode mode_;
  double longer_side_px_;
  int distances_;
};

}  // namespace symbench::detectors::wavelet_sym
