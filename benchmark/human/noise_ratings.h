// The optional data set of rated noise patterns.

#pragma once

#include <optional>

#include "benchmark/experiment.h"
#include "core/status_macros.h"
#include "human_studies/study.h"

namespace symbench {

// Nothing, and a note in the report, if the data folder lacks it.
inline absl::StatusOr<std::optional<Study>> OpenNoiseRatings(Workbench& bench) {
  if (bench.DataFolder("noise-ratings/images")) {
    ASSIGN_OR_RETURN(Study study, OpenStudy("noise-ratings", bench.settings().data_folder));
    if (!study.ratings.empty()) return study;
  }
  bench.Note("The data folder has no noise-ratings with its ratings.csv, so ratings are left out.");
  return std::nullopt;
}

}  // namespace symbench
