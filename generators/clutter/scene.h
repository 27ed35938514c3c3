// A symmetric pattern among clutter, as a list of primitives.
//
// E. Michaelsen, "Estimating Efforts and Success of Symmetry-Seeing Machines by Use of Synthetic
// Data", Symmetry 11, 2019. The defaults are the paper's. It leaves open how clutter varies, where
// the pattern may lie and how it is tilted; those choices are ours.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/primitive.h"
#include "core/truth.h"
#include "generators/clutter/pattern.h"

namespace symbench::generators {

inline constexpr int kMaxClutter = 10'000;
inline constexpr int kMaxClutterSidePx = 8192;

// What becomes of the clutter that falls within the pattern's circle.
enum class Overlap { kRemove, kKeep };

struct ClutterOptions {
  int side_px = 513;                  // Of the square frame, and the focal length. 32 to 8,192.
  std::string pattern = "rotation5";  // As ParsePattern reads it.
  // The pattern's diameter before tilting is uniform between these: 4 pixels up to the side.
  double min_size_px = 50;
  double max_size_px = 110;
  // Primitives placed uniformly, 0 to 10,000. Their scale is the pattern's primitives' times
  // exp(0.2 z), z normal; their assessment is uniform from the minimum below to 1, and the
  // pattern's is 1.
  int clutter = 40;
  Overlap overlap = Overlap::kRemove;
  double tilt_deg = 0;  // 0 to 80, about a line through the centre in a random direction.
  // The deviation of a normal shift of each of the pattern's primitives along x and along y, in
  // units of their scale. 0 to 2.
  double displacement = 0;
  // The share of the pattern's primitives that a straight edge covers, from a random side. 0 to 1.
  double occlusion = 0;
  // At 1 the clutter is as dark as the pattern. 0 to 1.
  double min_clutter_assessment = 0.5;
};

// Names the first option that is out of its range.
absl::Status Validate(const ClutterOptions& options);

struct ClutterScene {
  std::vector<Primitive> primitives{};  // Pattern and clutter, shuffled.
  Term foreground{};                    // After tilt and displacement.
  // The mirror axes of the whole pattern as the tilt projects them, and one centre, whose radius is
  // half the pattern's size and whose order is the number of axes.
  Truth truth{};
  int hidden_clutter = 0;
};

// Scene number `index` of an endless stream. Each option draws from a stream of its own, so that
// changing one leaves the rest of the scene as it was, and more clutter adds to the same clutter.
absl::StatusOr<ClutterScene> MakeClutterScene(const ClutterOptions& options, uint64_t seed,
                                              uint64_t index);

// The same scene in a frame of another side.
ClutterScene Resized(ClutterScene scene, int side_px);

}  // namespace symbench::generators
