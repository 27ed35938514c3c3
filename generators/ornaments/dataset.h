// The ornament scenes as a data set, labelled with both axes and centres.

#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "generators/ornaments/scenes.h"

namespace symbench::generators {

struct OrnamentSetOptions {
  // The scenes take these kinds in turn, and are in the subsets of their names.
  std::vector<OrnamentKind> kinds = {OrnamentKind::kDihedral,  OrnamentKind::kCyclic,
                                     OrnamentKind::kSeveral,   OrnamentKind::kFrieze,
                                     OrnamentKind::kWallpaper, OrnamentKind::kCrossing,
                                     OrnamentKind::kNone};
  // A folder of photographs to cut the ornaments from; if empty, they are painted. Any symmetry
  // that a photograph has of its own is not labelled.
  std::filesystem::path photos{};
  uint64_t seed = 1;
};

// The first `count` scenes, 1 to a million: "ornament_scenes", or "photo_ornaments" from photos.
absl::StatusOr<datasets::DatasetPtr> OrnamentScenes(const OrnamentSetOptions& options, int count);

}  // namespace symbench::generators
