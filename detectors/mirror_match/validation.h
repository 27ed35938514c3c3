// What is fitted and measured on a fold's validation images.

#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "detectors/mirror_match/decoding.h"
#include "detectors/mirror_match/training_set.h"

namespace symbench::detectors::mirror_match {

struct Validation {
  Confidence confidence{};
  Calibration calibration{};
  // By name: WF1 as a map and as segments, dilation F1 and the share of right top axes on the
  // images as labelled; that share on their rotated discs and on generated scenes; and the share
  // of scenes without symmetry that get no axis. What no image defines is absent.
  std::map<std::string, double> scores{};
};

// The mean WF1 of these images of the training set, before anything is fitted: a run's curve.
absl::StatusOr<double> QuickWf1(const Head& head, const Recipe& recipe,
                                const TrainingSet& training_set, const std::vector<int>& images);

// On these images of the training set, and on its validation scenes.
absl::StatusOr<Validation> Validate(const Head& head, const Recipe& recipe,
                                    const TrainingSet& training_set,
                                    const std::vector<int>& images);

}  // namespace symbench::detectors::mirror_match
