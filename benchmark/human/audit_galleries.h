// Pictures of what people see and a detector misses, and of the reverse.

#pragma once

#include "absl/status/status.h"
#include "core/result.pb.h"
#include "human_studies/audit/audit.h"
#include "human_studies/audit/rating_agreement.h"

namespace symbench {

// The missed axes with the most votes, and the best-scoring axes that nobody drew.
absl::Status AddAxisGalleries(pb::Experiment& findings, const Audit& audit);

// The pictures that people rank furthest above the detector, and furthest below.
absl::Status AddRatingGalleries(pb::Experiment& findings, const Audit& audit,
                                const RatingAgreement& agreement);

}  // namespace symbench
