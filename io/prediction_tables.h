// axes.csv and centres.csv of a predictions folder.

#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "core/prediction.h"
#include "platform/output_folder.h"

namespace symbench::io {

// Axes and centres, without maps, by the image's name.
using PredictionTables = std::map<std::string, Prediction>;

// Reads whichever of the files exist. Scores may also be headed `confidence` or `probability`.
// Without them every row scores 1, so that a file of labels can stand as a prediction; but then an
// unknown column, which might hold them, is refused. Ranks only confirm the order of the scores: a
// file where the two disagree is refused.
absl::StatusOr<PredictionTables> ReadPredictionTables(const std::filesystem::path& folder);

inline constexpr std::string_view kAxesHeader = "image,rank,x1,y1,x2,y2,score";
inline constexpr std::string_view kWidthsHeader = "image,rank,width";
inline constexpr std::string_view kCentresHeader = "image,rank,x,y,radius,order,score";

// axes.csv, axis_widths.csv and centres.csv, if need be with only the header.
platform::Files PredictionTableFiles(const PredictionTables& tables);

}  // namespace symbench::io
