// What is fitted and measured on a fold's validation pictures.

#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "detectors/mirror_match/reading.h"
#include "detectors/mirror_match/syllabus.h"

namespace symbench::mirror_match {

struct Validation {
  Confidence confidence{};
  Calibration calibration{};
  // By name: WF1 as a map and as segments, dilation F1 and the share of right top axes on the
  // pictures as labelled; that share on their turned discs and on generated scenes; and the share
  // of scenes without symmetry that get no axis. What no picture defines is absent.
  std::map<std::string, double> scores{};
};

// The mean WF1 of these pictures of the syllabus, before anything is fitted: a run's curve.
absl::StatusOr<double> QuickWf1(const Head& head, const Design& design, const Syllabus& syllabus,
                                const std::vector<int>& pictures);

// On these pictures of the syllabus, and on its validation scenes.
absl::StatusOr<Validation> Validate(const Head& head, const Design& design,
                                    const Syllabus& syllabus, const std::vector<int>& pictures);

}  // namespace symbench::mirror_match
