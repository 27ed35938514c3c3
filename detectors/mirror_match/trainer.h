// From a syllabus to one fold's calibrated weights.

#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "detectors/mirror_match/syllabus.h"
#include "detectors/neural/checkpoints.h"
#include "detectors/neural/split.h"

namespace symbench::mirror_match {

struct FoldRequest {
  Design design{};
  std::optional<int> fold{};  // Held out.
  Split split{};              // The syllabus must hold its pictures.
  RunOutput output{};
  std::string device = "cpu";
};

struct FoldOutcome {
  Lineage lineage{};      // Its notes hold each score of the Validation as "validation_NAME".
  nn::History history{};  // Empty if the weights were there already.
};

// Resumes and refuses as TrainWeights does (detectors/neural/trainer.h).
absl::StatusOr<FoldOutcome> TrainFold(const FoldRequest& request, const Syllabus& syllabus);

}  // namespace symbench::mirror_match
