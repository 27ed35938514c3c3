// The one mask that scores best on a set of labels, which is all that a blind baseline can learn.

#pragma once

#include <vector>

#include "core/truth.h"
#include "opencv2/core/mat.hpp"

namespace symbench::learning {

// What predicting each cell of one image would add to WF1's sums, as a share of its area.
struct CoarseLabels {
  cv::Mat1f hit{};
  cv::Mat1f false_alarm{};
};

CoarseLabels Coarsen(const Truth& truth);

// The cells where labels are densest, as many of them as give the best mean WF1.
cv::Mat1f LearnMask(const std::vector<CoarseLabels>& images);

// The mask of 100 generated scenes that no experiment scores.
cv::Mat1f MaskOfGeneratedScenes();

}  // namespace symbench::learning
