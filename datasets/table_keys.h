// The columns that say whose row it is: `image`, and in a study `rater`.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/name_index.h"
#include "io/csv.h"

namespace symbench::datasets {

// The position of the row's image. One that the index lacks is an error.
absl::StatusOr<int> ImageOfRow(const io::CsvTable& table, int row, NameIndex& images);

struct Raters {
  std::vector<std::string> names{};  // Sorted, so that the order of rows never matters.
  std::vector<int> of_row{};         // Positions in `names`.
};

// An empty cell is an error.
absl::StatusOr<Raters> ReadRaters(const io::CsvTable& table);

}  // namespace symbench::datasets
