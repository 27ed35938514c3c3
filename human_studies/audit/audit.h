// One method's images, each set beside what people saw.

#pragma once

#include <functional>
#include <vector>

#include "human_studies/audit/image_audit.h"
#include "runner/evaluation.h"

namespace symbench::human_studies {

struct Audit {
  DetectorInfo detector{};
  datasets::DatasetPtr dataset{};    // The images that it did not decline.
  std::vector<ImageAudit> images{};  // In that order.

  int size() const { return static_cast<int>(images.size()); }
};

// `evaluate` runs one method on one data set under the metric that it is given, so the audit of
// an image is cached and recorded like any score.
absl::StatusOr<Audit> RunAudit(
    const std::function<absl::StatusOr<runner::Evaluation>(const metrics::Metric& metric)>&
        evaluate);

}  // namespace symbench::human_studies
