// One image's WF1 at every value of a setting, each sweep in a single pass.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "opencv2/core/mat.hpp"

namespace symbench::metrics {

// Step k of a threshold sweep keeps the pixels of at least (k + 1) / 200.
inline constexpr int kThresholdSteps = 200;
constexpr double ThresholdAt(int step) { return (step + 1.0) / kThresholdSteps; }

// Step k of a score sweep keeps the axes whose relative score is at least k / 20.
inline constexpr int kScoreSteps = 21;
constexpr double MinScoreAt(int step) { return step / (kScoreSteps - 1.0); }

// `weights` come from TruthWeights.
std::vector<double> SweepThreshold(const cv::Mat1f& map, const cv::Mat1f& weights);

// `axes` are sorted by falling score, and those kept are drawn in full at `width_px`.
std::vector<double> SweepMinScore(const std::vector<Axis>& axes, int width_px,
                                  const cv::Mat1f& weights);

}  // namespace symbench::metrics
