#include "detectors/mirror_match/kernels.h"

#include <algorithm>
#include <cstddef>

// Compiles a function twice, and picks one when the program starts.
#define SYMBENCH_ALSO_AVX2 __attribute__((target_clones("avx2", "default")))

namespace symbench::detectors::mirror_match {
namespace {

using Slot [[gnu::vector_size(sizeof(Lanes)), gnu::aligned(alignof(float)), gnu::may_alias]] =
    float;

const Slot* Slots(const float* values) { return reinterpret_cast<const Slot*>(values); }
Slot* Slots(float* values) { return reinterpret_cast<Slot*>(values); }

// Calls `visit` for every cell and band, with the index of the cell's first slot, the range of
// distances that stay in the grid, and one over the band's size.
template <typename Visit>
[[gnu::always_inline]] inline void ForEachBand(GridShape shape, const Mirroring& mirroring,
                                               const Visit& visit) {
  const auto& edges = mirroring.edges;
  std::array<float, kBands> shares;
  for (int band = 0; band < kBands; ++band) shares[band] = 1.F / (edges[band + 1] - edges[band]);
  ptrdiff_t cell = 0;
  for (int row = 0; row < shape.rows; ++row) {
    for (int column = 0; column < shape.columns; ++column, cell += shape.slots) {
      const int limit = std::min(column + 1, shape.columns - column);
      for (int band = 0; band < kBands; ++band) {
        visit(cell, edges[band], std::min(edges[band + 1], limit), shares[band]);
      }
    }
  }
}

// Known counts of slots let the compiler unroll; 0 takes them from the arguments.
template <int kSlots, int kOddSlots>
[[gnu::always_inline]] inline void CorrelateWith(const Slot* in, GridShape shape,
                                                 const Mirroring& mirroring, Slot* out) {
  const ptrdiff_t slots = kSlots > 0 ? kSlots : shape.slots;
  const ptrdiff_t even_slots = slots - (kSlots > 0 ? kOddSlots : mirroring.odd_slots);
  const Slot signs = *Slots(mirroring.signs.data());
  ForEachBand(shape, mirroring,
              [&](ptrdiff_t cell, int first, int end, float share) __attribute__((always_inline)) {
                Slot even = {}, odd = {};
                for (int distance = first; distance < end; ++distance) {
                  const Slot* left = in + cell - distance * slots;
                  const Slot* right = in + cell + distance * slots;
                  Slot pair = left[0] * right[0];
#pragma GCC unroll 8
                  for (ptrdiff_t k = 1; k < even_slots; ++k) pair += left[k] * right[k];
                  even += pair;
                  pair = left[even_slots] * right[even_slots];
#pragma GCC unroll 8
                  for (ptrdiff_t k = even_slots + 1; k < slots; ++k) pair += left[k] * right[k];
                  odd += pair;
                }
                *out++ = (even + signs * odd) * share;
              });
}

// Calls `visit` for every cell of the result that lies in the source, with the indices of its first
// slot and of its four neighbours', and their weights.
template <typename Visit>
[[gnu::always_inline]] inline void ForEachSample(const Resampling& resampling, const Visit& visit) {
  const auto [rows, columns, slots] = resampling.source;
  const auto& map = resampling.map;
  ptrdiff_t cell = 0;
  for (int row = 0; row < resampling.rows; ++row) {
    for (int column = 0; column < resampling.columns; ++column, cell += slots) {
      const float x = map[0] * column + map[1] * row + map[2];
      const float y = map[3] * column + map[4] * row + map[5];
      if (!(x >= -0.5F && y >= -0.5F && x <= columns - 0.5F && y <= rows - 0.5F)) continue;
      const int left = std::min(static_cast<int>(x), columns - 2);
      const int top = std::min(static_cast<int>(y), rows - 2);
      const float right = std::clamp(x - left, 0.F, 1.F);
      const float down = std::clamp(y - top, 0.F, 1.F);
      const int above = (top * columns + left) * slots;
      const int below = above + columns * slots;
      visit(cell, std::array{above, above + slots, below, below + slots},
            std::array{(1 - right) * (1 - down), right * (1 - down), (1 - right) * down,
                       right * down});
    }
  }
}

}  // namespace

SYMBENCH_ALSO_AVX2 void Correlate(const float* features, GridShape shape,
                                  const Mirroring& mirroring, float* out) {
  if (shape.slots == 4 && mirroring.odd_slots == 2) {
    CorrelateWith<4, 2>(Slots(features), shape, mirroring, Slots(out));
  } else {
    CorrelateWith<0, 0>(Slots(features), shape, mirroring, Slots(out));
  }
}

SYMBENCH_ALSO_AVX2 void CorrelateBack(const float* features, GridShape shape,
                                      const Mirroring& mirroring, const float* out_gradient,
                                      float* gradient) {
  const Slot* in = Slots(features);
  const Slot* above = Slots(out_gradient);
  Slot* below = Slots(gradient);
  const Slot signs = *Slots(mirroring.signs.data());
  const ptrdiff_t slots = shape.slots;
  ForEachBand(shape, mirroring,
              [&](ptrdiff_t cell, int first, int end, float share) __attribute__((always_inline)) {
                const Slot even = *above++ * share;
                const Slot odd = even * signs;
                for (int distance = first; distance < end; ++distance) {
                  const ptrdiff_t left = cell - distance * slots;
                  const ptrdiff_t right = cell + distance * slots;
                  for (ptrdiff_t k = 0; k < slots; ++k) {
                    const Slot factor = k < slots - mirroring.odd_slots ? even : odd;
                    below[left + k] += factor * in[right + k];
                    below[right + k] += factor * in[left + k];
                  }
                }
              });
}

SYMBENCH_ALSO_AVX2 void Resample(const float* source, const Resampling& resampling, float* out) {
  const int slots = resampling.source.slots;
  std::fill_n(out, ptrdiff_t{resampling.rows} * resampling.columns * slots * kLanes, 0.F);
  const Slot* in = Slots(source);
  ForEachSample(resampling, [&](ptrdiff_t cell, const auto& at,
                                const auto& weights) __attribute__((always_inline)) {
    for (int k = 0; k < slots; ++k) {
      Slots(out)[cell + k] = (weights[0] * in[at[0] + k] + weights[1] * in[at[1] + k]) +
                             (weights[2] * in[at[2] + k] + weights[3] * in[at[3] + k]);
    }
  });
}

SYMBENCH_ALSO_AVX2 void ResampleBack(const float* out_gradient, const Resampling& resampling,
                                     float* gradient) {
  ForEachSample(resampling, [&](ptrdiff_t cell, const auto& at,
                                const auto& weights) __attribute__((always_inline)) {
    for (size_t corner = 0; corner < at.size(); ++corner) {
      for (int k = 0; k < resampling.source.slots; ++k) {
        Slots(gradient)[at[corner] + k] += weights[corner] * Slots(out_gradient)[cell + k];
      }
    }
  });
}

SYMBENCH_ALSO_AVX2 void RotatePairs(float* grid, int cells, const std::array<Lanes, 4>& rotation) {
  const Slot a = *Slots(rotation[0].data()), b = *Slots(rotation[1].data());
  const Slot c = *Slots(rotation[2].data()), d = *Slots(rotation[3].data());
  for (Slot* cell = Slots(grid); cells > 0; --cells, cell += 4) {
    for (const int k : {0, 1}) {
      const Slot first = cell[k];
      cell[k] = a * first + b * cell[k + 2];
      cell[k + 2] = c * first + d * cell[k + 2];
    }
  }
}

}  // namespace symbench::detectors::mirror_match
