#include "benchmark/findings.h"

#include <cmath>
#include "absl/strings/str_cat.h"
#include "benchmark/experiment.h"
#include "runner/provenance.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {

pb::Finding::Outcome OutcomeOf(const FindingTest& test) {
  const Estimate& effect = test.effect;
  if (!test.unfair.empty() || effect.n < kMinImages || std::isnan(effect.low))
    return pb::Finding::UNTESTABLE;
  if (effect.high < (test.published ? (test.null + *test.published) / 2 : test.null))
    return pb::Finding::FAILS;
  return effect.low > test.null ? pb::Finding::HOLDS : pb::Finding::UNDECIDED;
}

void AddFinding(pb::Experiment& section, const FindingTest& test) {
  pb::Finding& finding = *section.add_findings();
  finding.set_statement(test.statement);
  finding.set_outcome(OutcomeOf(test));
  if (test.effect.n >= kMinImages) {
    finding.set_measure(test.measure);
    *finding.mutable_effect() = runner::ToProto(test.effect);
  }
  if (finding.outcome() != pb::Finding::UNTESTABLE) {
    finding.set_note(test.note);
  } else if (!test.unfair.empty()) {
    finding.set_note(test.unfair);
  } else {
    finding.set_note(test.effect.n < kMinImages ? "This run has too few images for it."
                                                : "The measure is undefined here.");
  }
}

void AddOrdering(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations,
                 std::string_view first, std::string_view second, std::string_view measure,
                 FindingTest test) {
  const runner::Evaluation* const leader = runner::FindEvaluation(evaluations, first);
  const runner::Evaluation* const other = runner::FindEvaluation(evaluations, second);
  if (leader != nullptr && other != nullptr) {
    test.measure = absl::StrCat(measure, " of ", first, " less that of ", second);
    test.effect = runner::PairedDifference(*leader, *other, measure);
  } else {
    test.unfair = absl::StrCat("This run leaves out ", leader == nullptr ? first : second, ".");
  }
  AddFinding(section, test);
}

Estimate UnpairedDifference(const Estimate& first, const Estimate& second) {
  const double value = first.value - second.value;
  return {.value = value,
          .low = value - std::hypot(first.value - first.low, second.high - second.value),
          .high = value + std::hypot(first.high - first.value, second.value - second.low),
          .n = std::min(first.n, second.n)};
}

}  // namespace symbench::benchmark
