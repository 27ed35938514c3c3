// The two loops that mirror_match spends its own time in, each with its adjoint for training.
//
// Grids are floats [row, column, channel]. Channels come in slots of kLanes, and each lane is a
// feature vector of its own, with one value in every slot. Results are the same on every CPU.

#pragma once

#include <array>

namespace symbench::detectors::mirror_match {

inline constexpr int kLanes = 8;
inline constexpr int kBands = 8;  // Of distance from the axis.

using Lanes = std::array<float, kLanes>;

struct GridShape {
  int rows = 0;
  int columns = 0;
  int slots = 0;
};

// How features are compared with their mirror images.
struct Mirroring {
  // Band b holds the distances from edges[b] up to but not including edges[b + 1], in columns.
  std::array<int, kBands + 1> edges{};
  // A mirror multiplies the last `odd_slots` slots of each lane by its sign. At least one slot is
  // odd and one is not.
  int odd_slots = 0;
  Lanes signs{};
};

// For a vertical axis through each cell, each band and each lane: the mean, over the band's
// distances, of the dot product of the feature on the left and the mirrored one on the right. Pairs
// that leave the grid count as 0. `out` has kBands slots.
void Correlate(const float* features, GridShape shape, const Mirroring& mirroring, float* out);

// Adds to `gradient` what `out_gradient` implies for the features.
void CorrelateBack(const float* features, GridShape shape, const Mirroring& mirroring,
                   const float* out_gradient, float* gradient);

// Cell (column, row) of the result lies at x = map[0] column + map[1] row + map[2] of the source,
// and at y likewise by map[3] to map[5].
struct Resampling {
  GridShape source{};  // At least 2 by 2.
  int rows = 0;
  int columns = 0;
  std::array<float, 6> map{};
};

// Bilinear, and 0 over half a cell outside the source.
void Resample(const float* source, const Resampling& resampling, float* out);

// Adds to `gradient` what `out_gradient` implies for the source.
void ResampleBack(const float* out_gradient, const Resampling& resampling, float* gradient);

// In each lane of a grid of four slots, the pairs of slots (0, 2) and (1, 3) are multiplied by the
// matrix whose rows are (rotation[0], rotation[1]) and (rotation[2], rotation[3]).
void RotatePairs(float* grid, int cells, const std::array<Lanes, 4>& rotation);

}  // namespace symbench::detectors::mirror_match
