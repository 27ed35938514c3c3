// The windows' logits, put back together in the image.

#pragma once

#include <vector>

#include "detectors/mirror_match/logits.h"

namespace symbench::detectors::mirror_match {

// One channel of logits on a grid of `cells` that spans the image; `outside` beyond its
// window.
cv::Mat1f InImage(const cv::Mat1f& channel, const Window& window, cv::Size image, cv::Size cells,
                  float outside);

// Bands where any window's logit, raised near the axes, passes a threshold. The axes themselves
// are a little brighter, by their scores, so that a high cut leaves thin lines. `axes` are best
// first; without any the map is blank.
cv::Mat1f DrawMap(const std::vector<Logits>& all_logits, const std::vector<Axis>& axes,
                  cv::Size image, const Recipe& recipe);

}  // namespace symbench::detectors::mirror_match
