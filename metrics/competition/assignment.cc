#include "metrics/competition/assignment.h"

#include <algorithm>

namespace symbench::metrics {
namespace {

using Outcome = Assignment::Outcome;

Assignment Claim(const AssignmentProblem& problem, int detection, const std::vector<bool>& claimed,
                 Duplicates duplicates) {
  Assignment assignment{Outcome::kFalseAlarm};
  std::optional<Mismatch> minimum;
  for (int truth = 0; truth < problem.truths; ++truth) {
    const std::optional<Mismatch> mismatch = problem.match(detection, truth);
    if (!mismatch) continue;
    if (claimed[truth]) {
      if (!minimum && duplicates == Duplicates::kForgiven)
        assignment.outcome = Outcome::kNotCounted;
    } else if (!minimum || *mismatch < *minimum) {
      minimum = mismatch;
      assignment = {Outcome::kHit, truth};
    }
  }
  return assignment;
}

}  // namespace

std::vector<Assignment> Assign(const AssignmentProblem& problem, Duplicates duplicates) {
  std::vector<Assignment> assignments(problem.detections);
  std::vector<bool> claimed(problem.truths);
  std::vector<int> kept;
  for (int detection = 0; detection < problem.detections; ++detection) {
    const Assignment assignment = Claim(problem, detection, claimed, duplicates);
    const bool hit = assignment.outcome == Outcome::kHit;
    const auto displaces = [&](int earlier) {
      const bool both_hit = hit && assignments[earlier].outcome == Outcome::kHit;
      return !both_hit && problem.repeats(detection, earlier);
    };
    if (duplicates == Duplicates::kForgiven && std::ranges::any_of(kept, displaces)) continue;
    kept.push_back(detection);
    assignments[detection] = assignment;
    if (hit) claimed[assignment.truth] = true;
  }
  return assignments;
}

}  // namespace symbench::metrics
