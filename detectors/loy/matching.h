// Pairs of keypoints that look alike.

#pragma once

#include <vector>

#include "detectors/loy/keypoints.h"

namespace symbench::detectors::loy {

enum class Likeness { kMirrored, kRotated };

// Indices of two keypoints.
struct Match {
  int first = 0;
  int second = 0;

  friend bool operator==(const Match&, const Match&) = default;
};

// For each keypoint in turn, the `partners` others whose descriptors are nearest (the lower index
// on a tie), less those whose scale differs by a fifth of the larger or more. Keypoints under a
// pixel apart are never partners. A mutual pair is listed twice. The search is exact.
std::vector<Match> MatchKeypoints(const std::vector<Keypoint>& keypoints, Likeness likeness,
                                  int partners);

}  // namespace symbench::detectors::loy
