// One method on one data set, under some metrics.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "metrics/metric.h"
#include "runner/evaluation.h"
#include "runner/method.h"
#include "runner/work.h"

namespace symbench::runner {

// Predicts and scores each image, computing only what the cache lacks. Images that the detector
// declines are left out. Where it gives Aborted, as a user's program does on one image, the others
// are still scored into the cache, and the error names each on a line of its own. Any other failure
// ends the evaluation. So do predictions from outside that frame_check.h refuses. Threads and the
// cache never change a score.
absl::StatusOr<Evaluation> Evaluate(const Method& method, const datasets::DatasetPtr& dataset,
                                    std::vector<const metrics::Metric*> metrics,
                                    const WorkOptions& work);

}  // namespace symbench::runner
