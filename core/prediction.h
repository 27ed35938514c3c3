// A detector's prediction for one image.

#pragma once

#include <optional>
#include <vector>

#include "core/geometry.h"
#include "opencv2/core/mat.hpp"

namespace symbench {

// Settings that a trained detector fitted on its own validation images. The calibrated metrics
// use them in place of a fit on the other folds, whose weights have seen the scored image.
struct Calibration {
  double map_threshold = 0.5;    // For wf1_calibrated.
  double min_segment_score = 0;  // For wf1_segments, relative to the image's best.
};

// Any part may be empty. Maps have the image's size and values in [0, 1].
struct Prediction {
  cv::Mat1f map{};         // Evidence for mirror axes.
  cv::Mat1f centre_map{};  // Evidence for rotation centres.
  std::vector<Axis> axes{};
  std::vector<Centre> centres{};
  std::optional<Calibration> calibration{};

  // Whether the list is all that was found, as in a table. If not, a map stands in for an empty
  // one.
  bool axes_complete = false;
  bool centres_complete = false;
};

// Sorts axes and centres by falling score. Ties break by position, so that the order in which
// they were given never matters.
void SortByScore(Prediction& prediction);

// Each axis's score over the greatest. Scores must not be negative; if all are 0, so are these.
std::vector<double> RelativeScores(const std::vector<Axis>& axes);

// A copy whose longer side is at most `max_side_px`, by area averaging; the image itself if it
// is small enough. No side falls below one pixel.
cv::Mat Reduce(const cv::Mat& image, int max_side_px);

// A prediction made on an image of size `from`, carried to the same image at size `to`. Maps
// are resized bilinearly.
Prediction Rescale(Prediction prediction, cv::Size from, cv::Size to);

}  // namespace symbench
