// The result of a search: levels of Gestalts, each made of parts from the level below.

#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "detectors/gestalt/algebra.h"

namespace symbench::detectors::gestalt {

enum class Operation {
  kPrimitive,
  kReflection,
  kProlongation,
  kFrieze,
  kRotation,
  kParallel,
  kLattice
};

inline constexpr std::array<std::string_view, 7> kOperationNames = {
    "primitive", "reflection", "prolongation", "frieze", "rotation", "parallel", "lattice"};

constexpr std::string_view NameOf(Operation operation) {
  return kOperationNames[static_cast<int>(operation)];
}

using PartIndices = absl::InlinedVector<int, 4>;

// A Gestalt with its derivation. The parts of a lattice are its rows, which are friezes.
struct Node {
  Gestalt gestalt{};
  PartIndices parts{};  // In the level below, in the operation's order.
};

struct Level {
  Operation operation = Operation::kPrimitive;
  std::vector<Node> nodes{};  // The best first. Ties break by the parts' indices.
  int64_t evaluations = 0;    // How often an operation was applied to make this level.
};

// From the primitives up.
using Levels = std::vector<Level>;

}  // namespace symbench::detectors::gestalt
