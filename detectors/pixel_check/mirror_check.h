// Whether the pixels confirm a proposed mirror axis.
//
// Each pair of mirrored samples gains by how much its edges agree, less a share of their energy.
// The evidence is the gain of the best rectangle about the axis. Edges that run straight along or
// across the axis count only as far as there are both, since any stripe has such axes.

#pragma once

#include <optional>

#include "detectors/pixel_check/edge_field.h"

namespace symbench::detectors::pixel_check {

// The axis, settled and cut to that rectangle, or nothing if the evidence is weak. Its score is
// the root of the share of the image that the evidence amounts to.
std::optional<Axis> CheckAxis(const EdgePyramid& pyramid, const Axis& proposed);

}  // namespace symbench::detectors::pixel_check
