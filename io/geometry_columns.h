// The columns that hold segments and centres, in labels and in predictions alike.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/geometry.h"
#include "io/csv.h"

namespace symbench::io {

// A cell that must be a coordinate within kMaxCoordinatePx of the origin.
absl::StatusOr<double> ReadCoordinate(const CsvTable& table, int row, const std::string& column);

// From x1, y1, x2, y2.
absl::StatusOr<Segment> ReadSegment(const CsvTable& table, int row);
std::string SegmentCells(const Segment& segment);

// From x, y, radius, order. The last two may be absent or empty, which reads as 0.
absl::StatusOr<Centre> ReadCentre(const CsvTable& table, int row);
std::string CentreCells(const Centre& centre);

// What to add to a message about an image name that matches nothing: a hint if it was not UTF-8.
std::string EncodingHint(const std::vector<std::string>& names);

}  // namespace symbench::io
