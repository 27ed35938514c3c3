// WF1 after one step that every detector gets alike, fitted on the other folds.
//
// The official score depends on how bright and how wide a detector happens to draw: cutting the
// published ResNet-50 maps at 0.5 lifts them from 0.242 to 0.371. These two remove that.
//
//   wf1_calibrated  A map is cut to 0 or 1 at a fitted threshold. A list of axes is cut at a
//                   fitted minimum relative score and drawn at a fitted width.
//   wf1_segments    Every detector's segments are drawn as wide as the true axes, with only the
//                   minimum relative score fitted. A person draws lines too, so this is the score
//                   to set beside a person's.
//
// A setting is the one with the best mean WF1 on the other folds. With no other fold it is the
// default (threshold 0.5; every axis, as wide as the true ones), which also wins ties.

#pragma once

#include <memory>
#include <span>

#include "metrics/wf1.h"

namespace symbench::metrics {

std::unique_ptr<Metric> MakeCalibratedWf1(const Wf1Options& options = {});
std::unique_ptr<Metric> MakeSegmentWf1(const Wf1Options& options = {});

// Fits both settings on a trained detector's validation images, whose predictions have maps.
absl::StatusOr<Calibration> FitCalibration(std::span<const Prediction> predictions,
                                           std::span<const Truth> truths,
                                           const Wf1Options& options = {});

}  // namespace symbench::metrics
