// The one axis of a picture that a detector believes in most.

#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "runner/cache.h"
#include "runner/candidate.h"

namespace symbench {

// Nothing if it finds none. `fold` is that of an image of a data set.
absl::StatusOr<std::optional<Segment>> DetectedAxis(const Candidate& detector,
                                                    const std::string& name,
                                                    std::optional<int> fold, const Sample& sample,
                                                    const Cache& cache);

}  // namespace symbench
