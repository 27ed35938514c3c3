#include "generators/clutter/primitive_table.h"

#include "core/band.h"
#include "core/primitive.h"
#include "core/status_macros.h"
#include "io/csv.h"
#include "io/geometry_columns.h"

namespace symbench::generators {
namespace {

absl::StatusOr<Primitive> ReadPrimitive(const io::CsvTable& table, int row) {
  Primitive primitive;
  ASSIGN_OR_RETURN(primitive.position.x, io::ReadCoordinate(table, row, "x"));
  ASSIGN_OR_RETURN(primitive.position.y, io::ReadCoordinate(table, row, "y"));
  ASSIGN_OR_RETURN(primitive.scale_px,
                   table.Number(row, "scale", kMinPrimitiveScalePx, kMaxCoordinatePx));
  ASSIGN_OR_RETURN(const double degrees,
                   table.Number(row, "orientation", -kMaxOrientationDeg, kMaxOrientationDeg));
  primitive.orientation_rad = Radians(degrees);
  if (table.Has("assessment")) {
    ASSIGN_OR_RETURN(primitive.assessment, table.Number(row, "assessment", 0, 1));
  }
  return primitive;
}

}  // namespace

std::string PrimitiveRows(std::string_view image, std::span<const Primitive> primitives) {
  std::string rows;
  for (const auto& [position, scale_px, orientation_rad, assessment] : primitives) {
    rows += io::CsvLine({io::CsvText(image), io::CsvNumber(position.x), io::CsvNumber(position.y),
                         io::CsvNumber(scale_px), io::CsvNumber(Degrees(orientation_rad)),
                         io::CsvNumber(assessment)});
  }
  return rows;
}

absl::StatusOr<std::map<std::string, std::vector<Primitive>>> ReadPrimitiveTable(
    const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const io::CsvTable table,
                   io::CsvTable::Read(path, {"x", "y", "scale", "orientation"}));
  std::map<std::string, std::vector<Primitive>> by_image;
  for (int row = 0; row < table.rows(); ++row) {
    std::vector<Primitive>& primitives =
        by_image[table.Has("image") ? table.Text(row, "image") : ""];
    ASSIGN_OR_RETURN(primitives.emplace_back(), ReadPrimitive(table, row));
  }
  return by_image;
}

}  // namespace symbench::generators
