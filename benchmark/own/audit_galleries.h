// Images of what people see and a detector misses, and of the reverse.

#pragma once

#include "absl/status/status.h"
#include "core/result.pb.h"
#include "human_studies/audit/audit.h"
#include "human_studies/audit/rating_agreement.h"

namespace symbench::benchmark {

// The missed axes with the most votes, and the best-scoring axes that nobody drew.
absl::Status AddAxisGalleries(pb::Experiment& section, const human_studies::Audit& audit);

// The images that people rank furthest above the detector, and furthest below.
absl::Status AddRatingGalleries(pb::Experiment& section, const human_studies::Audit& audit,
                                const human_studies::RatingAgreement& agreement);

}  // namespace symbench::benchmark
