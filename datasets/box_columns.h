// The columns that hold a mirror-symmetric region as people mark it: a box with one midline as its
// axis.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/truth.h"
#include "io/csv.h"

namespace symbench::datasets {

// The columns of a box in PIX2PER's label files, in lower case, followed by `others`.
std::vector<std::string> BoxColumns(const std::vector<std::string>& others);

// The axis and the width of the box in those columns, with one vote.
absl::StatusOr<TrueAxis> ReadBox(const io::CsvTable& table, int row);

}  // namespace symbench::datasets
