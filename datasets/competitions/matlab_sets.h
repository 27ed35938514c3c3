// The four sets of Table I of Ponse et al., as their authors lay them out. Coordinates in MAT
// files count from 1. Only AVA's reader has met the real files; the others follow the layouts that
// other programs' loaders expect.

#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::datasets {

// Elawady's 253 photographs from AVA: GT_AVA/AVA_GT.mat and Imgs/.
bool IsAva(const std::filesystem::path& folder);
absl::StatusOr<DatasetPtr> OpenAva(const std::filesystem::path& folder);

// NYU: S/ and M/, with a MAT file beside each image, as the subsets "single" and "multiple".
bool IsNyu(const std::filesystem::path& folder);
absl::StatusOr<DatasetPtr> OpenNyu(const std::filesystem::path& folder);

// The 2013 competition (PSU, also called SDRW). Its subsets are its folders: "single_training",
// "multiple_training", "single_testing" and "multiple_testing". One without labels is left out.
bool IsPsu2013(const std::filesystem::path& folder);
absl::StatusOr<DatasetPtr> OpenPsu2013(const std::filesystem::path& folder);

// The single-axis training images of the 2017 challenge: reflection_training/ref_s/, or that
// folder itself, with label_refs.txt or label_refs.mat. Row n labels refs_<n>.
bool IsIccv2017(const std::filesystem::path& folder);
absl::StatusOr<DatasetPtr> OpenIccv2017(const std::filesystem::path& folder);

}  // namespace symbench::datasets
