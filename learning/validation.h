// What training measures and fits on validation images. It is the detectors' only way to a metric.
//
// Each function takes one prediction for each truth, with its axes sorted by falling score.

#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "core/band.h"
#include "core/prediction.h"
#include "core/symmetry.h"
#include "core/truth.h"

namespace symbench::learning {

// The mean WF1, with true axes drawn this thick.
absl::StatusOr<double> ValidationWf1(std::span<const Prediction> predictions,
                                     std::span<const Truth> truths,
                                     int thickness_px = kAxisWidthPx);

// The mean of wf1_segments.
absl::StatusOr<double> ValidationSegmentWf1(std::span<const Prediction> predictions,
                                            std::span<const Truth> truths);

// Dilation F1, pooled over the images.
absl::StatusOr<double> ValidationDilationF1(std::span<const Prediction> predictions,
                                            std::span<const Truth> truths, Symmetry symmetry);

// The thresholds that the calibrated metrics will use. The predictions must have maps.
absl::StatusOr<Calibration> Calibrate(std::span<const Prediction> predictions,
                                      std::span<const Truth> truths);

// The label of a detection for a classifier: whether it matches any true axis by the rule
// cvpr2013_segment, or any true centre by the rule centres.
bool MatchesTruth(const Segment& axis, const Truth& truth);
bool MatchesTruth(Point centre, const Truth& truth);

}  // namespace symbench::learning
