// The tables and figures of a comparison.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/result.pb.h"
#include "runner/evaluation.h"

namespace symbench::runner {

struct ComparedMethod {
  Evaluation evaluation{};
  bool under_test = false;  // Else a baseline.
};

// The scores of every method in a comparison.
struct ComparisonScores {
  std::vector<std::string> metrics{};  // The first ranks, and every method has it.
  std::vector<ComparedMethod> methods{};
  std::map<std::string, std::string> failures{};  // Why each other detector is not ranked.
  std::map<std::string, std::string> absent{};    // What each baseline that was not run lacks.
};

// Each metric is shown by its main measure: the one of its own name, or else its first. Equal
// scores share a rank and are listed by name.
void AddRanking(const ComparisonScores& scores, pb::Experiment& section);

}  // namespace symbench::runner
