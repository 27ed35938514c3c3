// mirror_match, our own detector: it compares features across every possible axis, and a small
// network trained on people's labels says which of those comparisons they would call symmetry.
// docs/detectors/mirror_match.md explains it.
//
// An axis's score is the chance that it is right, and an image without a likely axis gets none.
// Settings: `weights`, a file or folder from `symbench train`, and `least_confidence`, 0 to 1.

#pragma once

#include "detectors/detector.h"

namespace symbench::detectors::mirror_match {

// With DINOv2's features, and centres of rotation. Unavailable until the backbone is fetched.
DetectorEntry MirrorMatchEntry();

// Self-contained, and about ten times as fast.
DetectorEntry MirrorMatchFastEntry();

}  // namespace symbench::detectors::mirror_match
