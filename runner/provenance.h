// What a result records about how it came to be.

#pragma once

#include <string_view>

#include "core/result.pb.h"
#include "runner/evaluation.h"

namespace symbench {

// The revision, the time, the processor and the libraries' versions.
pb::Provenance DescribeRun(std::string_view revision);

// Undefined numbers are left unset.
pb::Estimate ToProto(const Estimate& estimate);

// The per-image scores and summaries, with the hashes of the detector, its weights and the data.
pb::Evaluation ToProto(const Evaluation& evaluation);

}  // namespace symbench
