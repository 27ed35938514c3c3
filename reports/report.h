// Everything that is made from a result. Nothing here runs a detector or reads a data set.

#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "core/result.pb.h"

namespace symbench::reports {

// Writes index.html, each table under tables/ as .md, .tex and .csv, and each figure under
// figures/ as .svg with its numbers as .csv.
absl::Status WriteReport(const pb::Result& result, const std::filesystem::path& folder, int jobs);

}  // namespace symbench::reports
