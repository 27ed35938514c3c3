// Digit scenes as a data set, built from whatever material is at hand.

#pragma once

#include <cstdint>
#include <filesystem>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "datasets/folder_writer.h"
#include "generators/digits/scene.h"

namespace symbench::generators {

// The default options, with the digits in mnist/ and the images in textures/ under `data_dir`
// where those folders exist. Fails only if one of them holds a bad file.
absl::StatusOr<DigitOptions> DigitOptionsFrom(const std::filesystem::path& data_dir);

// Scenes 0 to count - 1 of MakeDigitScene, as the set "digits". Fails if an option is out of range.
absl::StatusOr<datasets::DatasetPtr> MakeDigitDataset(const DigitOptions& options, uint64_t seed,
                                                      int count);

// Writes that set as a user's own folder, with elements.csv beside it: each element's type, its box
// and its homography, decoys included.
absl::Status WriteDigitFolder(const DigitOptions& options, uint64_t seed, int count,
                              const datasets::FolderOutput& output);

}  // namespace symbench::generators
