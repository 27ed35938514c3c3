// Rotation centres from keypoints: each pair that look like rotated copies votes for the point
// about which one rotates into the other (Loy and Eklundh 2006).

#pragma once

#include <vector>

#include "core/geometry.h"
#include "detectors/loy/keypoints.h"

namespace symbench::detectors::loy {

// Up to `max_count` centres inside an image of this size, best first.
//
// Each keypoint is paired with its four nearest descriptors. With psi = phi_j - phi_i and J the
// quarter turn, the pair gives one vote to (p_i + p_j)/2 + cot(psi/2) J(p_j - p_i)/2. A centre
// needs more than four coincident votes, and its score is the smoothed vote. The pairs within
// 5 pixels of it give its order, 2 to 12 or 0 if none fits, and its radius, which reaches their
// farthest keypoint.
std::vector<Centre> FindCentres(const std::vector<Keypoint>& keypoints, cv::Size size,
                                int max_count);

}  // namespace symbench::detectors::loy
