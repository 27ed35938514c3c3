// Storing and opening results.

#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "core/result.pb.h"
#include "platform/output_folder.h"

namespace symbench::io {

inline constexpr int kResultFormatVersion = 1;

// results.binpb and results.json.
absl::StatusOr<platform::Files> ResultFiles(const pb::Result& result);

// Opens either file, or the folder that holds results.binpb. Files of every earlier format
// version open; one from a later release is refused.
absl::StatusOr<pb::Result> ReadResult(const std::filesystem::path& path);

}  // namespace symbench::io
