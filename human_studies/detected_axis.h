// The one axis of an image that a detector believes in most.

#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "runner/cache.h"
#include "runner/method.h"

namespace symbench::human_studies {

// Nothing if it finds none. `fold` is that of an image of a data set.
absl::StatusOr<std::optional<Segment>> DetectedAxis(const runner::Method& detector,
                                                    const std::string& name,
                                                    std::optional<int> fold,
                                                    const datasets::Sample& sample,
                                                    const runner::Cache& cache);

}  // namespace symbench::human_studies
