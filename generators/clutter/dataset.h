// Clutter scenes as a data set: rendered images, with their primitives beside them.

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "datasets/folder_writer.h"
#include "generators/clutter/scene.h"

namespace symbench::generators {

// Scenes are held in memory, so their primitives together are limited.
inline constexpr int64_t kMaxPrimitivesInASet = 10'000'000;

// Scenes 0 to count - 1 of MakeClutterScene. Fails if an option is out of range.
absl::StatusOr<std::vector<ClutterScene>> MakeClutterScenes(const ClutterOptions& options,
                                                            uint64_t seed, int count);

// Scene i is the item <name>_<i>, in the subset `subsets[i]` if those are given.
datasets::DatasetPtr MakeClutterDataset(const std::string& name, std::vector<ClutterScene> scenes,
                                        const std::vector<std::string>& subsets = {});

// Writes the scenes as a user's own folder, with primitives.csv and scenes.binpb beside it.
absl::Status WriteClutterFolder(const std::vector<ClutterScene>& scenes,
                                const datasets::FolderOutput& output);

}  // namespace symbench::generators
