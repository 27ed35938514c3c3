// Predictions from outside that are plainly in other units: masks of 0 and 1 in a PNG file, or
// coordinates as shares or percentages of the image's sides. Scored, they would give about 0.
//
// One faint map or one small axis may be right, so the check is on all the images together.

#pragma once

#include <span>
#include "absl/status/status.h"
#include "metrics/metric.h"

namespace symbench::runner {

// Gathers the evidence of each image, as a metric that reports nothing.
const metrics::Metric& FrameEvidence();

// An error that names the likely cause.
absl::Status CheckFrame(std::span<const metrics::ImageTally> evidence);

}  // namespace symbench::runner
