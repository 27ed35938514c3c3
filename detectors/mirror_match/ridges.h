// Straight segments along the ridges of the network's logits in one window.

#pragma once

#include <vector>

#include "detectors/mirror_match/logits.h"

namespace symbench::detectors::mirror_match {

// A possible axis, in the working image.
struct Ridge {
  Segment segment{};
  double width_px = 0;
  double height = 0;     // The mean probability along it.
  double agreement = 0;  // Of the cues on its two sides, from -1 to 1; see registration.h.
};

// From each peak, follows the ridge up and down until it falls to `cut` times the peak's
// probability, and fits a line to it. Segments are cut to the image.
std::vector<Ridge> TraceRidges(const Logits& logits, cv::Size image, double cut);

// Strongest first, and without those that lie along a stronger one within `angle_rad`. Strength is
// height times the root of length.
std::vector<Ridge> Distinct(std::vector<Ridge> ridges, double angle_rad);

}  // namespace symbench::detectors::mirror_match
