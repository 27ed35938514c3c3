#include "datasets/table_keys.h"

#include <algorithm>
#include <map>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/text.h"
#include "io/geometry_columns.h"

namespace symbench::datasets {

absl::StatusOr<int> ImageOfRow(const io::CsvTable& table, int row, NameIndex& images) {
  const std::string name = table.Text(row, "image");
  if (const std::optional<int> position = images.Find(name)) {
    const absl::Status claimed = images.Claim(name, *position);
    if (claimed.ok()) return *position;
    return table.Error(row, claimed.message());
  }
  return table.Error(row, absl::StrCat("'", name, "' is not the name of one image in images/",
                                       io::EncodingHint({name})));
}

absl::StatusOr<Raters> ReadRaters(const io::CsvTable& table) {
  std::vector<std::string> keys;
  std::map<std::string, std::string> spellings;
  for (int row = 0; row < table.rows(); ++row) {
    const std::string name = Composed(table.Text(row, "rater"));
    if (name.empty()) return table.Error(row, "rater is empty; expected a name or a number");
    keys.push_back(absl::AsciiStrToLower(name));
    std::string& spelling = spellings.emplace(keys.back(), name).first->second;
    spelling = std::min(spelling, name);
  }
  Raters raters;
  std::map<std::string, int> positions;
  for (const auto& [key, name] : spellings) {
    positions[key] = static_cast<int>(raters.names.size());
    raters.names.push_back(name);
  }
  for (const std::string& key : keys) raters.of_row.push_back(positions[key]);
  return raters;
}

}  // namespace symbench::datasets
