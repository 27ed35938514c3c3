// Opening a folder in whichever known layout it has.

#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::datasets {

// NotFound, describing the layouts, if the folder has none of them.
absl::StatusOr<DatasetPtr> OpenFolder(const std::filesystem::path& folder);

}  // namespace symbench::datasets
