// Mirror axes from keypoints: each pair that look like mirror images votes for the axis that would
// swap them (Loy and Eklundh 2006).

#pragma once

#include <vector>

#include "core/geometry.h"
#include "detectors/loy/keypoints.h"

namespace symbench::detectors::loy {

// Up to `max_count` axes of an image of this size, best first.
//
// Each keypoint is paired with its nearest mirrored descriptor. With theta the direction between
// the two and phi their orientations, the pair's weight is -cos(phi_i + phi_j - 2 theta), if
// positive. Cells are a degree by a pixel. An axis spans the midpoints of the pairs within three
// cells of it, and 5 pixels more; its score is the smoothed vote.
std::vector<Axis> FindAxes(const std::vector<Keypoint>& keypoints, cv::Size size, int max_count);

}  // namespace symbench::detectors::loy
