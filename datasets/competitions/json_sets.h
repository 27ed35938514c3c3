// The two sets on which the heat map networks are trained, with a JSON file for each image.
// Neither reader has met the real files; both follow their authors' loaders.

#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::datasets {

// LDRS (Seo, Shim and Cho, 2021): train/, val/ and test/, which are its subsets.
bool IsLdrs(const std::filesystem::path& folder);
absl::StatusOr<DatasetPtr> OpenLdrs(const std::filesystem::path& folder);

// DENDI (Seo, Kim, Kwak and Cho, 2022) is two sets. Its root, or symmetry/reflection, opens the
// one with axes and ellipses; symmetry/rotation opens the one with centres.
//
// The subsets "train", "val" and "test" come from <task>_split.json in the root, an export of the
// authors' <task>_split.pt. Without it the set is every labelled image below symmetry/<task>,
// and has no subsets.
bool IsDendi(const std::filesystem::path& folder);
absl::StatusOr<DatasetPtr> OpenDendi(const std::filesystem::path& folder);

}  // namespace symbench::datasets
