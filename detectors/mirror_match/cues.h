// Fine cues of colour and edges, which need no training and can be rotated to any angle exactly.
//
// Each cell of 4x4 working pixels has kLanes cues of kCueSlots values:
//
//   0  colour less its surround's        4  slope of lightness, fine and coarse
//   1  colour less the image's mean    5  slopes of the two opponent colours
//   2  edge strength less its surround's 6  edge direction (doubled angle), at two sizes
//   3  edge strength less the mean       7  the same as texture, and less the texture
//
// Lanes 4 to 7 hold two vectors each, in slots (0, 2) and (1, 3). A cue's length is near 1 where it
// is well above its mean in the image, so contrast does not matter.

#pragma once

#include <array>

#include "detectors/mirror_match/window.h"
#include "opencv2/core/mat.hpp"

namespace symbench::detectors::mirror_match {

inline constexpr int kCueSlots = 4;
inline constexpr int kCueChannels = kCueSlots * kLanes;

// In a window, a mirror reverses slots 2 and 3 of the lanes that hold vectors.
inline constexpr Mirroring kCueMirroring = {.edges = {1, 3, 5, 8, 12, 18, 27, 41, 65},
                                            .odd_slots = 2,
                                            .signs = {1, 1, 1, 1, -1, -1, -1, -1}};

// What the network is given of one image.
struct Features {
  cv::Size size{};   // The working size.
  cv::Mat cues{};    // kCueChannels floats a cell.
  cv::Mat tokens{};  // The backbone's, if there is one.
};

// Of an 8-bit grey or BGR image.
cv::Mat ComputeCues(const cv::Mat& pixels);

// The factor on each channel of the cues if lightness, red-green and yellow-blue are multiplied by
// these signs.
std::array<float, kCueChannels> Recolouring(const std::array<float, 3>& signs);

// The cues at a grid of `cells` over the window, with their vectors along and across it.
void ReadCues(const Features& features, const Window& window, cv::Size cells, cv::Mat& out);

}  // namespace symbench::detectors::mirror_match
