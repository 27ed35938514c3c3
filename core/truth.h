// What is known to be in one picture.

#pragma once

#include <string>
#include <vector>

#include "core/geometry.h"

namespace symbench {

// PIX2PER's least number of votes, which WF1 gives weight 1. Axes without a count get it too.
inline constexpr double kLeastVotes = 3;

// Readers refuse a greater count.
inline constexpr double kMostVotes = 1e6;

struct TrueAxis {
  Segment segment{};
  double votes = kLeastVotes;  // How many people drew it.
  double width_px = 0;         // Of its region, both sides together; 0 if unknown. Never scored.
};

struct Truth {
  cv::Size size{};
  std::vector<TrueAxis> axes{};
  std::vector<Centre> centres{};
  // Round or elliptic objects, which have infinitely many axes, each by the box that it fills.
  std::vector<Box> ellipses{};
};

// All of a truth that is scored, as bytes, to hash.
std::string TruthBytes(const Truth& truth);

}  // namespace symbench
