// A PackedMatrix that, if it is large, multiplies by one level of Strassen's method (1969): seven
// products of halves in place of eight.

#pragma once

#include <span>
#include <vector>

#include "nn/packed_matrix.h"

namespace symbench::nn {

class StrassenMatrix {
 public:
  // The values lie column by column, `step` apart.
  StrassenMatrix(int rows, int columns, const float* values, int step);

  void Multiply(std::span<const RowPlaces> left, const ProductTarget& target) const;

 private:
  // Row i of `upper` and row i of `lower` are multiplied together. `products` gets seven planes,
  // each of half a row for every pair.
  void MultiplyHalves(std::span<const RowPlaces> upper, std::span<const RowPlaces> lower,
                      float* products) const;

  int half_rows_;
  int half_columns_;
  std::vector<PackedMatrix> factors_;  // Seven, or the whole matrix alone.
};

}  // namespace symbench::nn
