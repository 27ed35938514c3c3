// Scenes of mirror-symmetric objects in clutter, with exact truth. They need no data, so they are
// the default data set and serve the tests.

#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::generators {

struct MirroredSceneOptions {
  cv::Size size{320, 256};  // 64 to 4096 pixels a side.
  // Scenes with an even index have one object; the others try for two up to this many. 1 to 9.
  int max_objects = 3;
  // The direction of every axis; any direction if unset.
  std::optional<double> axis_angle_rad{};
  int clutter_shapes = 30;  // 0 to 10,000.
  double noise_levels = 3;  // The deviation of the noise on each sample, 0 to 255.
  uint64_t seed = 1;
};

// Each object has an irregular outline and is filled with shapes, all mirrored about one axis,
// which is labelled from edge to edge. Objects lie wholly inside the image and do not overlap.
// `options` must be within their ranges.
datasets::Sample MakeMirroredScene(const MirroredSceneOptions& options, int index);

// The first `count` scenes, in the subsets "single" (even indices) and "multiple".
absl::StatusOr<datasets::DatasetPtr> MirroredScenes(const MirroredSceneOptions& options, int count);

}  // namespace symbench::generators
