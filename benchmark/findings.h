// Testing what a paper concludes: an ordering or an effect, by an interval that is paired wherever
// the two sides share their images.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "core/result.pb.h"
#include "core/statistics.h"
#include "runner/evaluation.h"

namespace symbench::benchmark {

struct FindingTest {
  std::string statement{};
  std::string measure{};  // What `effect` is of, such as "top-1 less that of loy".
  Estimate effect{};

  double null = 0;  // The finding says that the effect is above this.

  // Its size in the paper, where that is a part of the finding.
  std::optional<double> published{};

  std::string unfair{};  // If not empty, why the effect is no test of the finding.
  std::string note{};
};

// It holds if the interval lies above the null. It fails if the interval lies below the null, or
// below half of the published size. Otherwise it is undecided.
pb::Finding::Outcome OutcomeOf(const FindingTest& test);

void AddFinding(pb::Experiment& section, const FindingTest& test);

// That the detector `first` beats `second` by a measure, on the images that both have. `test` gives
// the rest. It is untestable if the run lacks either.
void AddOrdering(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations,
                 std::string_view first, std::string_view second, std::string_view measure,
                 FindingTest test);

// The first less the second, for estimates from different images, by Newcombe's rule: the
// half-widths of their intervals add in squares. n is the smaller.
Estimate UnpairedDifference(const Estimate& first, const Estimate& second);

}  // namespace symbench::benchmark
