// Settles an axis where the cues of its region agree best with their mirror images. The network
// places an axis as people would, to a few pixels; where the symmetry is exact, this does better.

#pragma once

#include "detectors/mirror_match/ridges.h"

namespace symbench::detectors::mirror_match {

// The normalised correlation of the local cues on the two sides of an axis, within a region of
// this width. It is 1 for an exact mirror, and near 0 for unrelated sides or a bare ground.
double Agreement(const Features& features, const Segment& axis, double width_px);

// The ridge with the best agreement within a few pixels and degrees. It moves there only if that is
// at least `min_agreement`.
Ridge Register(const Features& features, Ridge ridge, double min_agreement);

// The ridge less the stretch at each end along which its region holds no edge at all. The network
// runs an axis on into a bare ground, which is as symmetric as anything.
Ridge TrimFeaturelessEnds(const Features& features, Ridge ridge);

}  // namespace symbench::detectors::mirror_match
