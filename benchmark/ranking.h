// The tables and figures of a comparison.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/result.pb.h"
#include "runner/evaluation.h"

namespace symbench {

struct Entrant {
  Evaluation evaluation{};
  bool contender = false;  // Else a baseline.
};

// All who took part.
struct Field {
  std::vector<std::string> metrics{};  // The first ranks, and every entrant has it.
  std::vector<Entrant> entrants{};
  std::map<std::string, std::string> failures{};  // Why each other detector is not ranked.
};

// Each metric is shown by its main measure: the one of its own name, or else its first. Equal
// scores share a rank and are listed by name.
void AddRanking(const Field& field, pb::Experiment& findings);

}  // namespace symbench
