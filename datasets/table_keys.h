// The columns that say whose row it is: `image`, and in a study `rater`.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "io/csv.h"
#include "io/picture_files.h"

namespace symbench {

// The position of the row's image. One that the index lacks is an error.
absl::StatusOr<int> ImageOfRow(const CsvTable& table, int row, const NameIndex& images);

struct Raters {
  std::vector<std::string> names{};  // Sorted, so that the order of rows never matters.
  std::vector<int> of_row{};         // Positions in `names`.
};

// An empty cell is an error.
absl::StatusOr<Raters> ReadRaters(const CsvTable& table);

}  // namespace symbench
