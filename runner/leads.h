// Paired comparisons whose intervals hold all at once.
//
// Of twenty separate 95 % intervals between equal detectors, one is expected to exclude 0. Here
// each is the difference plus and minus c bootstrap standard errors, where c is the 95th
// percentile, over resamples of the images, of the greatest standardised deviation among all the
// pairs (Westfall and Young's max-T). That is narrower than Bonferroni's, since pairs share
// detectors.

#pragma once

#include <string_view>
#include <vector>

#include "core/statistics.h"
#include "runner/evaluation.h"

namespace symbench::runner {

struct Pairing {
  const Evaluation* first = nullptr;
  const Evaluation* second = nullptr;
};

// For each pair, the first's score less the second's on the images that both have. All are of one
// data set.
std::vector<Estimate> SimultaneousLeads(const std::vector<Pairing>& pairs,
                                        std::string_view measure);

}  // namespace symbench::runner
