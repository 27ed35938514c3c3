#include "datasets/boxes.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "datasets/box_columns.h"
#include "datasets/table_keys.h"

namespace symbench::datasets {
namespace {

bool HasNoBox(const io::CsvTable& table, int row) {
  return std::ranges::all_of(
      BoxColumns({}), [&](const std::string& column) { return table.Text(row, column).empty(); });
}

}  // namespace

absl::StatusOr<Annotations> ReadBoxes(const std::filesystem::path& path,
                                      const std::vector<std::string>& images) {
  ASSIGN_OR_RETURN(const io::CsvTable table,
                   io::CsvTable::Read(path, BoxColumns({"image", "rater"})));
  if (table.rows() == 0) return absl::InvalidArgumentError(path.string() + " holds no boxes");
  ASSIGN_OR_RETURN(Raters raters, ReadRaters(table));
  NameIndex index(images);
  std::map<std::pair<int, int>, std::vector<TrueAxis>> drawn;  // By image and rater.
  std::vector<int> counts(images.size());
  for (int row = 0; row < table.rows(); ++row) {
    ASSIGN_OR_RETURN(const int image, ImageOfRow(table, row, index));
    std::vector<TrueAxis>& boxes = drawn[{image, raters.of_row[row]}];
    if (HasNoBox(table, row)) continue;
    ASSIGN_OR_RETURN(const TrueAxis box, ReadBox(table, row));
    if (box.width_px == 0 || Length(box.segment) == 0) {
      return table.Error(row, "the box has a side of 0; leave its cells empty for no box");
    }
    if (++counts[image] > kMaxBoxesPerImage) {
      return table.Error(row, absl::StrCat("'", images[image], "' has more than ",
                                           kMaxBoxesPerImage, " boxes, which is the limit"));
    }
    boxes.push_back(box);
  }
  Annotations annotations{.raters = std::move(raters.names)};
  annotations.images.resize(images.size());
  for (auto& [key, boxes] : drawn) {
    annotations.images[key.first].push_back({key.second, std::move(boxes)});
  }
  return annotations;
}

}  // namespace symbench::datasets
