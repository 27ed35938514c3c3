// The optional data set of rated noise patterns.

#pragma once

#include <optional>

#include "benchmark/experiment.h"
#include "core/status_macros.h"
#include "human_studies/study.h"

namespace symbench::benchmark {

// Nothing, and a note in the report, if the data folder lacks it.
inline absl::StatusOr<std::optional<human_studies::Study>> OpenNoiseRatings(Context& context) {
  if (context.DataFolder("noise-ratings/images")) {
    ASSIGN_OR_RETURN(human_studies::Study study,
                     human_studies::OpenStudy("noise-ratings", context.settings().data_folder));
    if (!study.ratings.empty()) return study;
  }
  context.Note(
      "The data folder has no noise-ratings with its ratings.csv, so ratings are left out.");
  return std::nullopt;
}

}  // namespace symbench::benchmark
