// The network's logits for one window, and their targets.

#pragma once

#include <array>

#include "detectors/mirror_match/cues.h"

namespace symbench::detectors::mirror_match {

// A region of this width has the value 0 in the width channel, so that its start, which it shares
// with the logits, means about 120 pixels.
inline constexpr double kUnitWidth = 4000;

// Each has the window's cells.
struct Logits {
  Window window{};
  cv::Mat1f axis{};    // The logit of an axis through the cell, vertical in the window.
  cv::Mat1f width{};   // The logarithm of its region's width, in kUnitWidth of the window's units.
  cv::Mat1f centre{};  // The logit of a centre of rotation.
};

// The channels of a window's targets.
enum TargetChannel {
  kAxisTarget,
  kAxisWeight,  // WF1's.
  kWidthTarget,
  kWidthWeight,
  kCentreTarget,
  kCentreWeight,
  kTargetChannels,
};

// One image through two windows of the same size, which share a WF1.
struct Example {
  Features features{};
  std::array<Window, 2> windows{};
  std::array<cv::Mat, 2> targets{};
};

}  // namespace symbench::detectors::mirror_match
