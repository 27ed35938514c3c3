// Which symmetries one image has, in a cataloguer's terms.

#pragma once

#include <string>

#include "core/prediction.h"

namespace symbench::analysis {

// What the pixels confirm of a detector's axes and centres, and of the crossings of those axes.
// Most detectors give a best axis for any image, so their word alone would make all symmetric.
Prediction ConfirmedSymmetries(const cv::Mat& pixels, const Prediction& prediction);

struct SymmetrySummary {
  // Of the best centre: D<order> if an axis passes through it, C<order> if none does, or "circle".
  // Without a centre it is D1 or "none".
  std::string group{};
  int vertical_axes = 0;  // These two are within 10 degrees of their direction.
  int horizontal_axes = 0;
  int oblique_axes = 0;
  int local_axes = 0;  // Those that span under half of their line's way across the image.
  double score = 0;    // The best of all axes and centres.
};

SymmetrySummary SummariseSymmetries(const Prediction& confirmed, cv::Size size);

}  // namespace symbench::analysis
