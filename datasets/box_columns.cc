#include "datasets/box_columns.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "io/geometry_columns.h"

namespace symbench::datasets {

std::vector<std::string> BoxColumns(const std::vector<std::string>& others) {
  std::vector<std::string> columns = {"centerx",    "centery", "width_box",
                                      "height_box", "axis",    "rotation"};
  columns.insert(columns.end(), others.begin(), others.end());
  return columns;
}

absl::StatusOr<TrueAxis> ReadBox(const io::CsvTable& table, int row) {
  Box box;
  ASSIGN_OR_RETURN(box.centre.x, io::ReadCoordinate(table, row, "centerx"));
  ASSIGN_OR_RETURN(box.centre.y, io::ReadCoordinate(table, row, "centery"));
  ASSIGN_OR_RETURN(box.width_px, io::ReadCoordinate(table, row, "width_box"));
  ASSIGN_OR_RETURN(box.height_px, io::ReadCoordinate(table, row, "height_box"));
  ASSIGN_OR_RETURN(box.rotation_deg, table.Number(row, "rotation"));
  const std::string axis = absl::AsciiStrToLower(table.Text(row, "axis"));
  if (axis == "vertical_axis") {
    return TrueAxis{MidlineOf(box, Midline::kVertical), 1, std::abs(box.width_px)};
  }
  if (axis == "horizontal_axis") {
    return TrueAxis{MidlineOf(box, Midline::kHorizontal), 1, std::abs(box.height_px)};
  }
  return table.Error(row, absl::StrCat("axis is '", table.Text(row, "axis"),
                                       "'; expected vertical_axis or horizontal_axis"));
}

}  // namespace symbench::datasets
