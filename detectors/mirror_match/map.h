// The windows' answers, put back together in the picture.

#pragma once

#include <vector>

#include "detectors/mirror_match/answer.h"

namespace symbench::mirror_match {

// One channel of an answer on a grid of `cells` that spans the picture; `outside` beyond its
// window.
cv::Mat1f InPicture(const cv::Mat1f& channel, const Window& window, cv::Size picture,
                    cv::Size cells, float outside);

// Bands where any window's logit, raised near the axes, passes a threshold. The axes themselves
// are a little brighter, by their scores, so that a high cut leaves thin lines. `axes` are best
// first; without any the map is blank.
cv::Mat1f DrawMap(const std::vector<Answer>& answers, const std::vector<Axis>& axes,
                  cv::Size picture, const Design& design);

}  // namespace symbench::mirror_match
