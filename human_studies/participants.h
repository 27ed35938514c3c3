// Single participants: how well they agree with the others, and simulated ones to stand in where
// only a consensus was published.

#pragma once

#include <span>
#include <vector>

#include "core/random.h"
#include "datasets/consensus.h"

namespace symbench::human_studies {

// The official WF1 of some boxes' axes, drawn as wide as the true ones. Undefined if the truth has
// no axis.
double ScoreBoxes(const std::vector<TrueAxis>& boxes, const Truth& truth);

// That score for drawings[who], against the consensus of all the others.
double ScoreAgainstOthers(std::span<const datasets::Drawing> drawings, int who, cv::Size size,
                          const datasets::ConsensusOptions& options = {});

// The deviations are guesses: no participant's boxes are published to fit them to.
struct SimulationOptions {
  int participants = 50;          // PIX2PER's number for an image.
  double place_deviation = 0.02;  // Of a box's centre, over its mean side.
  double size_deviation = 0.08;   // Of the logarithm of each side.
  double angle_deviation_deg = 1;
  double outlier_share = 0.24;  // Of all boxes, as PIX2PER reports. Below 1.
};

// Each participant draws each region votes / 50 times on average, with jitter, and
// some boxes that lie anywhere.
std::vector<datasets::Drawing> SimulateParticipants(const std::vector<TrueAxis>& regions,
                                                    cv::Size size, const SimulationOptions& options,
                                                    Random& random);

}  // namespace symbench::human_studies
