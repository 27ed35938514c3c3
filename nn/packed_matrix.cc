#include "nn/packed_matrix.h"

#include <algorithm>
#include <cstring>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/packed_matrix.cc"
#include "hwy/foreach_target.h"
// The line above must come first.
#include "hwy/cache_control.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace symbench::nn::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;

// The blocking of Goto and van de Geijn (2008). A tile of 6 rows by two vectors fills 12 of
// AVX2's 16 registers; kDepth rows of a panel stay in the first cache, a block in the second.
constexpr int kTileRows = PackedMatrix::kTileRows;
constexpr int kDepth = 256;
constexpr int kBlockRows = 300;
constexpr int kBlockStride = kDepth + 16;  // Keeps a tile's rows out of each other's cache sets.

int PanelColumns() { return 2 * static_cast<int>(hn::Lanes(Floats())); }

HWY_INLINE void Store(Vector sum, const ProductTarget& target, int64_t offset, int column,
                      int columns) {
  const Floats d;
  if (column >= columns) return;
  const size_t count = columns - column;
  const bool whole = count >= hn::Lanes(d);
  const auto load = [&](const float* from) HWY_ATTR {
    return whole ? hn::LoadU(d, from + column) : hn::LoadN(d, from + column, count);
  };
  float* output = target.output + offset;
  if (target.add_to_earlier) sum = hn::Add(sum, load(output));
  if (target.bias != nullptr) sum = hn::Add(sum, load(target.bias));
  if (target.shortcut != nullptr) sum = hn::Add(sum, load(target.shortcut + offset));
  if (target.relu) sum = hn::ZeroIfNegative(sum);
  whole ? hn::StoreU(sum, d, output + column) : hn::StoreN(sum, d, output + column, count);
}

// The columns of one panel, from `column`, for up to kTileRows rows.
HWY_INLINE void MultiplyTile(const float* left, const float* panel, int depth,
                             std::span<const RowPlaces> rows, const ProductTarget& target,
                             int column, int columns) {
  const Floats d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  for (const RowPlaces& row : rows) {
    hwy::Prefetch(target.output + row.output_offset + column);
    if (target.shortcut != nullptr) hwy::Prefetch(target.shortcut + row.output_offset + column);
  }
  Vector sums[kTileRows][2];
#pragma GCC unroll 6
  for (auto& sum : sums) sum[0] = sum[1] = hn::Zero(d);
#pragma GCC unroll 4
  for (int k = 0; k < depth; ++k, panel += 2 * lanes) {
    const Vector first = hn::Load(d, panel);
    const Vector second = hn::Load(d, panel + lanes);
#pragma GCC unroll 6
    for (int row = 0; row < kTileRows; ++row) {
      const Vector value = hn::Set(d, left[row * kBlockStride + k]);
      sums[row][0] = hn::MulAdd(value, first, sums[row][0]);
      sums[row][1] = hn::MulAdd(value, second, sums[row][1]);
    }
  }
#pragma GCC unroll 6
  for (size_t row = 0; row < kTileRows; ++row) {
    if (row >= rows.size()) break;
    Store(sums[row][0], target, rows[row].output_offset, column, columns);
    Store(sums[row][1], target, rows[row].output_offset, column + lanes, columns);
  }
}

// Adds what the matrix's rows from `start`, up to kDepth of them, give for one block of rows.
void MultiplyBlock(const float* matrix, int matrix_rows, int columns, int start,
                   std::span<const RowPlaces> rows, ProductTarget target, float* block) {
  const int depth = std::min(kDepth, matrix_rows - start);
  target.add_to_earlier |= start > 0;
  if (start + depth < matrix_rows) {
    target = {.output = target.output, .add_to_earlier = target.add_to_earlier};
  }
  for (size_t row = 0; row < rows.size(); ++row) {
    std::memcpy(block + row * kBlockStride, rows[row].input + start, depth * sizeof(float));
  }
  const int width = PanelColumns();
  for (int column = 0; column < columns; column += width) {
    const float* panel = matrix + int64_t{column} * matrix_rows + start * width;
    const float* next = column + width < columns ? panel + matrix_rows * width : panel;
    for (size_t row = 0; row < rows.size(); row += kTileRows) {
      // Each tile fetches its share of the next panel.
      for (size_t k = 2 * row; k < std::min<size_t>(2 * (row + kTileRows), depth); ++k) {
        hwy::Prefetch(next + k * width);
      }
      MultiplyTile(block + row * kBlockStride, panel, depth,
                   rows.subspan(row, std::min<size_t>(kTileRows, rows.size() - row)), target,
                   column, columns);
    }
  }
}

void Multiply(const float* matrix, int matrix_rows, int columns, std::span<const RowPlaces> left,
              const ProductTarget& target) {
  thread_local std::vector<float> block(kBlockRows * kBlockStride);
  const size_t blocks = hwy::DivCeil(left.size(), kBlockRows);
  if (blocks == 0) return;
  const size_t step = hwy::RoundUpTo(hwy::DivCeil(left.size(), blocks), kTileRows);
  for (size_t first = 0; first < left.size(); first += step) {
    for (int start = 0; start < matrix_rows; start += kDepth) {
      MultiplyBlock(matrix, matrix_rows, columns, start,
                    left.subspan(first, std::min(step, left.size() - first)), target, block.data());
    }
  }
}

}  // namespace
}  // namespace symbench::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace symbench::nn {

HWY_EXPORT(PanelColumns);
HWY_EXPORT(Multiply);

PackedMatrix::PackedMatrix(int rows, int columns)
    : rows_(rows), columns_(columns), panel_columns_(HWY_DYNAMIC_DISPATCH(PanelColumns)()) {
  const size_t count = rows * hwy::RoundUpTo(columns, panel_columns_);
  values_ = hwy::AllocateAligned<float>(count);
  std::fill_n(values_.get(), count, 0.0F);
}

void PackedMatrix::SetColumn(int column, const float* values, int step) {
  const int in_panel = column % panel_columns_;
  float* to = values_.get() + int64_t{column - in_panel} * rows_ + in_panel;
  for (int row = 0; row < rows_; ++row) to[row * panel_columns_] = values[row * step];
}

void PackedMatrix::Multiply(std::span<const RowPlaces> left, const ProductTarget& target) const {
  HWY_DYNAMIC_DISPATCH(Multiply)(values_.get(), rows_, columns_, left, target);
}

}  // namespace symbench::nn
#endif
