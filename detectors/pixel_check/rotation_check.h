// Whether the pixels confirm a proposed centre of rotation, and of what order and radius.
//
// The edges on each ring about the centre, as radial and tangential slopes, are split into
// harmonics. A ring of order n has only the multiples of n, and gains by its mean correlation with
// itself over the n - 1 rotations, less a share of its energy. Circles are weighed apart, by edges
// that run round the centre on all sides, which forgives a wobbly hand. The evidence of each is the
// gain of its best band of rings, so a regular rim about a free motif counts.

#pragma once

#include <optional>

#include "detectors/pixel_check/edge_field.h"

namespace symbench::detectors::pixel_check {

// The centre, settled and with the outer radius of that band, or nothing if the evidence is weak.
// Its order is 2 to 24, or 0 if only circles were found. Its score is the root of the share of the
// image that the evidence amounts to.
std::optional<Centre> CheckCentre(const EdgePyramid& pyramid, Point proposed);

}  // namespace symbench::detectors::pixel_check
