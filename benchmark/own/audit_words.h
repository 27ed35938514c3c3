// An audit's numbers as plain sentences. A difference is stated only where its 95 % interval
// excludes 0.

#pragma once

#include <string>
#include <vector>

#include "human_studies/audit/axis_agreement.h"
#include "human_studies/audit/rating_agreement.h"
#include "human_studies/ceiling.h"

namespace symbench::benchmark {

// The first sentence follows the detector's name.
std::vector<std::string> AxisWords(const human_studies::AxisAgreement& agreement,
                                   const human_studies::Ceiling& ceiling);

// It follows the detector's name.
std::string RatingWords(const std::string& dataset, const human_studies::RatingAgreement& agreement,
                        const human_studies::Ceiling& ceiling);

}  // namespace symbench::benchmark
