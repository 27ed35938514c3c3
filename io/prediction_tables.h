// axes.csv and centres.csv of a predictions folder.

#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "core/prediction.h"

namespace symbench::io {

// Axes and centres, without maps, by the image's name.
using PredictionTables = std::map<std::string, Prediction>;

// Reads whichever of the two files exist. Without a score column every row scores 1, so that a
// file of labels can stand as a prediction. Ranks only confirm the order of the scores: a file
// where the two disagree is refused.
absl::StatusOr<PredictionTables> ReadPredictionTables(const std::filesystem::path& folder);

// Writes both files, if need be with only the header.
absl::Status WritePredictionTables(const std::filesystem::path& folder,
                                   const PredictionTables& tables);

}  // namespace symbench::io
