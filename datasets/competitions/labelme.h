// A folder as LabelMe leaves it: images, and beside each labelled one a JSON file of the same name.

#pragma once

#include <filesystem>
#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::datasets {

bool IsLabelMe(const std::filesystem::path& folder);

// Lines and the pieces of line strips are axes. Points and circles are centres. Other shapes are
// left out and counted.
absl::StatusOr<DatasetPtr> OpenLabelMe(const std::filesystem::path& folder);

}  // namespace symbench::datasets
