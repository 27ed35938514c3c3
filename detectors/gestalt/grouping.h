// One step of the search: the best aggregates that an operation makes of the top level.
//
// The paper tries all pairs. We try each Gestalt with its nearest neighbours only, since every
// operation's assessment falls quickly with distance. A level then costs N log N in place of N^2.

#pragma once

#include "detectors/gestalt/level.h"

namespace symbench::detectors::gestalt {

// No level tries more pairs; where it would, each Gestalt gets fewer neighbours.
inline constexpr int kMaxPairs = 1'000'000;
// The maximum number of parts in a frieze, and rows in a lattice.
inline constexpr int kMaxRowLength = 32;
inline constexpr int kMaxRotationOrder = 8;

struct GroupingLimits {
  int neighbours = 0;
  int count = 0;         // Keep at most this many,
  double threshold = 0;  // and only those assessed above this.
};

// Reflections, prolongations and parallels are pairs. Friezes and lattices grow from the kept pairs
// at either end, while their assessment stays above 0.95 of its best. Rotations are completed from
// the kept pairs for each order and either centre. Lattices need friezes as the top level.
Level Group(const Levels& below, Operation operation, const GroupingLimits& limits);

}  // namespace symbench::detectors::gestalt
