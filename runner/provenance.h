// What a result records about how it came to be.

#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/result.pb.h"
#include "runner/evaluation.h"

namespace symbench::runner {

// A result with no experiment yet. It records the format's version, the revision, the time, the
// processor, the libraries' versions and these options.
pb::Result NewResult(std::string_view revision,
                     const std::vector<std::pair<std::string, std::string>>& options,
                     Device device);

// Undefined numbers are left unset.
pb::Estimate ToProto(const Estimate& estimate);

// The per-image scores and summaries, with the hashes of the detector, its weights and the data.
pb::Evaluation ToProto(const Evaluation& evaluation);

// Adds the evaluation to a section of the result, and its time to the result.
void RecordEvaluation(const Evaluation& evaluation, pb::Experiment& section, pb::Result& result);

}  // namespace symbench::runner
