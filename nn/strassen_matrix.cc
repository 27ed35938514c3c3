#include "nn/strassen_matrix.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace symbench::nn {
namespace {

// With fewer values, the extra sums cost what the eighth product does.
constexpr int kLeastValues = 256 * 1024;
constexpr size_t kPairsAtOnce = 192;

// One quarter of a matrix plus `sign` times another. Quarters count 0 to 3, row by row.
struct Sum {
  int first = 0;
  int second = 0;
  float sign = 0;
};

constexpr int kProducts = 7;
constexpr std::array<Sum, kProducts> kLeft = {
    {{0, 3, 1}, {2, 3, 1}, {0, 0, 0}, {3, 3, 0}, {0, 1, 1}, {2, 0, -1}, {1, 3, -1}}};
constexpr std::array<Sum, kProducts> kRight = {
    {{0, 3, 1}, {0, 0, 0}, {1, 3, -1}, {2, 0, -1}, {3, 3, 0}, {0, 1, 1}, {2, 3, 1}}};

// Stores value(column) for `count` columns from `first`, as the target asks. Each step is its own
// loop, so that the compiler vectorises it.
template <typename Value>
void Store(const ProductTarget& target, int64_t offset, int first, int count, const Value& value) {
  float* __restrict output = target.output + offset + first;
  if (!target.add_to_earlier) std::fill_n(output, count, 0.0F);
  for (int i = 0; i < count; ++i) output[i] += value(i);
  for (const float* added : {target.bias, target.shortcut ? target.shortcut + offset : nullptr}) {
    if (added == nullptr) continue;
    for (int i = 0; i < count; ++i) output[i] += added[first + i];
  }
  if (!target.relu) return;
  for (int i = 0; i < count; ++i) output[i] = output[i] < 0 ? 0 : output[i];
}

}  // namespace

StrassenMatrix::StrassenMatrix(int rows, int columns, const float* values, int step)
    : half_rows_(rows / 2), half_columns_(columns / 2) {
  const auto column_at = [&](int column) { return values + int64_t{column} * rows * step; };
  if (rows * columns < kLeastValues || rows % 2 != 0 || columns % 2 != 0) {
    PackedMatrix& whole = factors_.emplace_back(rows, columns);
    for (int column = 0; column < columns; ++column)
      whole.SetColumn(column, column_at(column), step);
    return;
  }
  std::vector<float> sum(half_rows_);
  for (const auto& [first, second, sign] : kRight) {
    PackedMatrix& factor = factors_.emplace_back(half_rows_, half_columns_);
    for (int column = 0; column < half_columns_; ++column) {
      const auto start = [&](int quarter) {
        return column_at(quarter % 2 * half_columns_ + column) + quarter / 2 * half_rows_ * step;
      };
      const float *a = start(first), *b = start(second);
      for (int row = 0; row < half_rows_; ++row) sum[row] = a[row * step] + sign * b[row * step];
      factor.SetColumn(column, sum.data(), 1);
    }
  }
}

void StrassenMatrix::MultiplyHalves(std::span<const RowPlaces> upper,
                                    std::span<const RowPlaces> lower, float* products) const {
  thread_local std::vector<float> sums;
  sums.resize(std::max(sums.size(), upper.size() * half_rows_));
  std::vector<RowPlaces> rows(upper.size());
  for (int product = 0; product < kProducts; ++product) {
    const auto [first, second, sign] = kLeft[product];
    for (int i = 0; i < std::ssize(rows); ++i) {
      const auto start = [&](int quarter) {
        return (quarter < 2 ? upper : lower)[i].input + quarter % 2 * half_rows_;
      };
      const float *a = start(first), *b = start(second);
      float* __restrict sum = &sums[i * half_rows_];
      rows[i] = {sign == 0 ? a : sum, i * half_columns_};
      if (sign == 0) continue;
      for (int k = 0; k < half_rows_; ++k) sum[k] = a[k] + sign * b[k];
    }
    factors_[product].Multiply(rows, {.output = products + product * rows.size() * half_columns_});
  }
}

void StrassenMatrix::Multiply(std::span<const RowPlaces> left, const ProductTarget& target) const {
  if (factors_.size() == 1) return factors_[0].Multiply(left, target);
  thread_local std::vector<float> products;
  const int half = half_columns_;
  products.resize(std::max(products.size(), kProducts * kPairsAtOnce * half));
  while (!left.empty()) {
    // Of an odd number of rows, the middle one is in both halves, and is stored once.
    const size_t count = std::min(left.size(), 2 * kPairsAtOnce);
    const size_t pairs = (count + 1) / 2;
    const auto upper = left.first(pairs), lower = left.subspan(count - pairs, pairs);
    MultiplyHalves(upper, lower, products.data());
    for (size_t i = 0; i < pairs; ++i) {
      std::array<const float*, kProducts> m{};
      for (int product = 0; product < kProducts; ++product)
        m[product] = &products[(product * pairs + i) * half];
      const int64_t top = upper[i].output_offset, bottom = lower[i].output_offset;
      Store(target, top, 0, half, [m](int c) { return m[0][c] + m[3][c] - m[4][c] + m[6][c]; });
      Store(target, top, half, half, [m](int c) { return m[2][c] + m[4][c]; });
      if (i == 0 && count % 2 != 0) continue;
      Store(target, bottom, 0, half, [m](int c) { return m[1][c] + m[3][c]; });
      Store(target, bottom, half, half,
            [m](int c) { return m[0][c] - m[1][c] + m[2][c] + m[5][c]; });
    }
    left = left.subspan(count);
  }
}

}  // namespace symbench::nn
