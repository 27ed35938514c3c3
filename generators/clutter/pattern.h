// The foreground of a clutter scene: a hierarchy of symmetric arrangements of primitives.

#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/geometry.h"
#include "core/random.h"

namespace symbench::generators {

enum class Arrangement { kPrimitive, kReflection, kFrieze, kRotation, kLattice };

// One level of a hierarchy: rows x columns copies of the level below. Only a lattice has rows.
struct PatternLevel {
  Arrangement arrangement = Arrangement::kRotation;
  int columns = 5;
  int rows = 1;
};

// From the whole down to the level just above the primitives.
using Pattern = std::vector<PatternLevel>;

inline constexpr int kMaxPatternPrimitives = 1024;

// Reads levels joined by "/", each one of reflection, friezeK (2 to 32), rotationK (3 to 32) and
// latticeKxL (2 to 32 each). "rotation5/frieze4" is a star of five spokes of four primitives.
absl::StatusOr<Pattern> ParsePattern(std::string_view text);

// A Gestalt term with the place of everything in it.
struct Term {
  Arrangement arrangement = Arrangement::kPrimitive;
  Point position{};
  double scale_px = 1;  // Its diameter.
  double orientation_rad = 0;
  int rows = 1;  // Parts are listed row by row.
  std::vector<Term> parts{};
  int primitive = -1;  // For a leaf, its index among the scene's primitives; -1 if it is occluded.

  friend bool operator==(const Term&, const Term&) = default;
};

// The pattern about the origin at orientation 0, with primitives of scale 1. Neighbouring parts lie
// one diameter apart, which the Gestalt laws like best. They point along their row or away from
// their centre; only the halves of a reflection lean, by a random angle.
Term LayOut(const Pattern& pattern, Random& random);

// The directions, in [0, pi), of the mirror axes of a term as LayOut gives it.
std::vector<double> MirrorDirections(const Term& term);

// Calls `visit` on a term and on all its parts, each whole before its parts.
template <typename TermType, typename Visit>
void ForEachTerm(TermType& term, const Visit& visit) {
  visit(term);
  for (TermType& part : term.parts) ForEachTerm(part, visit);
}

// The primitives of a term, in order.
template <typename TermType>
std::vector<TermType*> Leaves(TermType& term) {
  std::vector<TermType*> leaves;
  ForEachTerm(term, [&](TermType& part) {
    if (part.parts.empty()) leaves.push_back(&part);
  });
  return leaves;
}

// Scales a term by `zoom` and rotates it by `rotation_rad` about the origin, then moves it by
// `shift`.
Term Moved(Term term, double zoom, double rotation_rad, Point shift);

}  // namespace symbench::generators
