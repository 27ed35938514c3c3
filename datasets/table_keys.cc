#include "datasets/table_keys.h"

#include <algorithm>
#include <optional>
#include <set>

#include "absl/strings/str_cat.h"
#include "io/geometry_columns.h"
#include "io/text.h"

namespace symbench {

absl::StatusOr<int> ImageOfRow(const CsvTable& table, int row, const NameIndex& images) {
  const std::string name = table.Text(row, "image");
  if (const std::optional<int> position = images.Find(name)) return *position;
  return table.Error(row, absl::StrCat("'", name, "' is not the name of one picture in images/",
                                       EncodingHint({name})));
}

absl::StatusOr<Raters> ReadRaters(const CsvTable& table) {
  std::vector<std::string> cells;
  for (int row = 0; row < table.rows(); ++row) {
    if (cells.emplace_back(Composed(table.Text(row, "rater"))).empty()) {
      return table.Error(row, "rater is empty; expected a name or a number");
    }
  }
  const std::set<std::string> distinct(cells.begin(), cells.end());
  Raters raters{.names = {distinct.begin(), distinct.end()}};
  for (const std::string& cell : cells) {
    raters.of_row.push_back(std::ranges::lower_bound(raters.names, cell) - raters.names.begin());
  }
  return raters;
}

}  // namespace symbench
