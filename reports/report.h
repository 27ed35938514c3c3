// Everything that is made from a result. Nothing here runs a detector or reads a data set.

#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "core/result.pb.h"

namespace symbench::reports {

// An error if a report there would replace someone's own page or results. For before the work.
absl::Status CheckReportFolder(const std::filesystem::path& folder);

// Writes index.html, each table under tables/ as .md, .tex and .csv, and each figure under
// figures/ as .svg with its numbers as .csv. If any of those may not be replaced, none is written.
absl::Status WriteReport(const pb::Result& result, const std::filesystem::path& folder, int jobs);

// The same, with results.binpb and results.json.
absl::Status WriteResultAndReport(const pb::Result& result, const std::filesystem::path& folder,
                                  int jobs);

}  // namespace symbench::reports
