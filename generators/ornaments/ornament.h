// One ornament: a piece of any image, repeated by a symmetry group to fill a panel.

#pragma once

#include "core/random.h"
#include "core/truth.h"
#include "generators/ornaments/symmetry_group.h"
#include "opencv2/core/mat.hpp"

namespace symbench::generators {

struct Ornament {
  enum class Outline { kRectangle, kEllipse };

  SymmetryGroup group{};
  Box panel{};
  Outline outline = Outline::kRectangle;  // An ellipse must be centred on the group's origin.
  double period_px = 1;                   // The length of the group's unit.
  Point origin_px{};  // The group's origin from the panel's centre, before the panel is rotated.
};

// Paints the ornament from a random piece of `material`, and adds its truth: every mirror line,
// across the panel, and every centre, with the radius at which it touches the panel's outline.
// Those that have under `min_support_px` of the panel about their middle are left out, as
// nothing could be seen of them.
void Paint(const Ornament& ornament, const cv::Mat3b& material, double min_support_px,
           Random& random, cv::Mat3b& canvas, Truth& truth);

}  // namespace symbench::generators
