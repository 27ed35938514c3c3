#include "io/geometry_columns.h"

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/band.h"
#include "core/status_macros.h"

namespace symbench::io {
namespace {

absl::StatusOr<Point> ReadPoint(const CsvTable& table, int row, const std::string& suffix) {
  ASSIGN_OR_RETURN(const double x, ReadCoordinate(table, row, "x" + suffix));
  ASSIGN_OR_RETURN(const double y, ReadCoordinate(table, row, "y" + suffix));
  return Point(x, y);
}

absl::StatusOr<double> ReadIfGiven(const CsvTable& table, int row, const std::string& column) {
  if (!table.Has(column) || table.Text(row, column).empty()) return 0;
  return table.Number(row, column, 0, kMaxCoordinatePx);
}

std::string PointCells(Point point) {
  return absl::StrCat(CsvNumber(point.x), ",", CsvNumber(point.y));
}

}  // namespace

absl::StatusOr<double> ReadCoordinate(const CsvTable& table, int row, const std::string& column) {
  return table.Number(row, column, -kMaxCoordinatePx, kMaxCoordinatePx);
}

absl::StatusOr<Segment> ReadSegment(const CsvTable& table, int row) {
  ASSIGN_OR_RETURN(const Point a, ReadPoint(table, row, "1"));
  ASSIGN_OR_RETURN(const Point b, ReadPoint(table, row, "2"));
  return Segment{a, b};
}

std::string SegmentCells(const Segment& segment) {
  return absl::StrCat(PointCells(segment.a), ",", PointCells(segment.b));
}

absl::StatusOr<Centre> ReadCentre(const CsvTable& table, int row) {
  ASSIGN_OR_RETURN(const Point position, ReadPoint(table, row, ""));
  ASSIGN_OR_RETURN(const double radius_px, ReadIfGiven(table, row, "radius"));
  ASSIGN_OR_RETURN(const double order, ReadIfGiven(table, row, "order"));
  if (order != std::floor(order)) {
    return table.Error(row, absl::StrCat("order is ", order, "; expected a whole number"));
  }
  return Centre{position, radius_px, static_cast<int>(order)};
}

std::string CentreCells(const Centre& centre) {
  return absl::StrCat(PointCells(centre.position), ",", CsvNumber(centre.radius_px), ",",
                      centre.order);
}

std::string EncodingHint(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (absl::StrContains(name, "\uFFFD")) return " (the file is not UTF-8; save it as UTF-8)";
  }
  return "";
}

}  // namespace symbench::io
