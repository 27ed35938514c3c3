// What differs between two stored results.

#pragma once

#include "core/result.pb.h"

namespace symbench::reports {

struct Difference {
  // A table each for the provenance, the inputs, the per-image scores and the reported figures,
  // where any of them differ.
  pb::Experiment section{};
  // Whether both have the same evaluations, per-image scores, figures, verdicts and claims. Timings
  // are never compared.
  bool same_scores = true;
};

Difference Differ(const pb::Result& before, const pb::Result& after);

}  // namespace symbench::reports
