// What is known to be in one image.

#pragma once

#include <string>
#include <vector>

#include "core/geometry.h"

namespace symbench {

// PIX2PER's minimum number of votes, which WF1 gives weight 1. Axes without a count get it too.
inline constexpr double kMinVotes = 3;

// Readers refuse a greater count.
inline constexpr double kMaxVotes = 1e6;

// The participants who saw each image of PIX2PER.
inline constexpr double kPix2perParticipants = 50;

// WF1's weight of an axis. It rises linearly from 1 at kMinVotes to `top_weight`, which the
// authors' scorer sets to 3, when every participant drew the axis.
constexpr double VoteWeight(double votes, double top_weight = 3) {
  return 1 + (votes - kMinVotes) / (kPix2perParticipants - kMinVotes) * (top_weight - 1);
}

struct TrueAxis {
  Segment segment{};
  double votes = kMinVotes;  // How many people drew it.
  double width_px = 0;       // Of its region, both sides together; 0 if unknown. Never scored.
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
