// The precision-recall figure that the experiments on axes and on centres share.

#pragma once

#include <string>
#include <vector>

#include "core/result.pb.h"
#include "runner/evaluation.h"

namespace symbench::benchmark {

// The curve named `curve` of the six evaluations that do best on `measure`.
void AddPrecisionRecall(pb::Experiment& section, const std::string& name, const std::string& title,
                        const std::vector<runner::Evaluation>& evaluations,
                        const std::string& curve, const std::string& measure);

}  // namespace symbench::benchmark
