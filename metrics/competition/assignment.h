// Which of an image's detections are hits, which false alarms, and which are not counted.

#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "metrics/competition/match_rules.h"

namespace symbench::metrics {

enum class Duplicates {
  // Elawady's practice: of two similar detections only the better is judged, and a further hit
  // on a true item that is already claimed is not counted.
  kForgiven,
  // Every detection is judged, and a further hit is a false alarm.
  kPunished,
};

struct Assignment {
  enum class Outcome { kHit, kFalseAlarm, kNotCounted };

  Outcome outcome = Outcome::kNotCounted;
  int truth = -1;  // The true item that a hit claims.
};

// Detections are numbered by falling score.
struct AssignmentProblem {
  int detections = 0;
  int truths = 0;
  std::function<std::optional<Mismatch>(int detection, int truth)> match{};
  // Whether a detection would match an earlier one, were that one true.
  std::function<bool(int detection, int earlier)> repeats{};
};

// In order, each detection claims the unclaimed true item that it matches best.
//
// A detection that repeats only hits may still claim another true item. Otherwise two true items
// close to each other could never both be found, and the truth itself would score under 1.
std::vector<Assignment> Assign(const AssignmentProblem& problem, Duplicates duplicates);

}  // namespace symbench::metrics
