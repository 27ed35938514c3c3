// Products of many rows with one fixed matrix, at close to a core's peak rate. Vector
// instructions are chosen at run time.

#pragma once

#include <cstdint>
#include <span>

#include "hwy/aligned_allocator.h"

namespace symbench::nn {

// Where one row of the left factor starts, and where its product goes.
struct RowPlaces {
  const float* input = nullptr;
  int64_t output_offset = 0;
};

// A product is stored as ReLU(product + earlier + bias + shortcut), with the parts asked for.
struct ProductTarget {
  float* output = nullptr;
  bool add_to_earlier = false;
  const float* bias = nullptr;      // One value a column.
  const float* shortcut = nullptr;  // Laid out as the output is.
  bool relu = false;
};

class PackedMatrix {
 public:
  // Rows are multiplied this many at a time.
  static constexpr int kTileRows = 6;

  // A matrix of zeros.
  PackedMatrix(int rows, int columns);

  // Sets one column from `rows` values that lie `step` apart.
  void SetColumn(int column, const float* values, int step);

  void Multiply(std::span<const RowPlaces> left, const ProductTarget& target) const;

 private:
  int rows_;
  int columns_;
  int panel_columns_;  // Two vectors. The values lie panel by panel, and row by row in each.
  hwy::AlignedFreeUniquePtr<float[]> values_;
};

}  // namespace symbench::nn
