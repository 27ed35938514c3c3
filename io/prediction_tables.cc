#include "io/prediction_tables.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/band.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "io/csv.h"
#include "io/geometry_columns.h"
#include "platform/file.h"

namespace symbench::io {
namespace {

// The column that holds the scores, or an empty name if there is none.
absl::StatusOr<std::string> ScoreColumn(const CsvTable& table, const std::filesystem::path& path) {
  if (table.Has("score")) return "score";
  // pandas gives its index the first of these names.
  const std::vector<std::string> others =
      table.ColumnsBeyond({"unnamed:_0", "image", "image_width", "image_height", "rank", "x1", "y1",
                           "x2", "y2", "votes", "width", "x", "y", "radius", "order"});
  if (others.empty()) return "";
  std::vector<std::string> synonyms;
  for (const char* name : {"scores", "confidence", "conf", "probability", "prob"}) {
    if (table.Has(name)) synonyms.emplace_back(name);
  }
  if (synonyms.size() == 1) return synonyms[0];
  return absl::InvalidArgumentError(
      absl::StrCat(path.string(), " has no column 'score', and it has ", ListNames(others),
                   ". Rename the one that holds the scores, or add a column 'score' of ones"));
}

absl::Status CheckRanks(const CsvTable& table, const std::string& column,
                        const std::vector<double>& scores) {
  if (!table.Has("rank")) return absl::OkStatus();
  std::vector<std::tuple<std::string, double, double, int>> rows;
  for (int row = 0; row < table.rows(); ++row) {
    ASSIGN_OR_RETURN(const double rank, table.Number(row, "rank"));
    rows.emplace_back(table.Text(row, "image"), rank, -scores[row], row);
  }
  std::ranges::sort(rows);
  for (size_t i = 1; i < rows.size(); ++i) {
    const auto& [image, rank, negated_score, row] = rows[i];
    if (image != std::get<0>(rows[i - 1])) continue;
    if (column.empty()) return table.Error(row, "ranked rows need a column 'score'");
    if (negated_score < std::get<2>(rows[i - 1])) {
      return table.Error(row, absl::StrCat("rank ", rank, " of '", image,
                                           "' scores more than a better rank; scores must fall"));
    }
  }
  return absl::OkStatus();
}

// Calls `add` with each row's index and score, if the file exists.
absl::Status ReadRows(const std::filesystem::path& path, const std::vector<std::string>& required,
                      const std::function<absl::Status(const CsvTable&, int, double)>& add) {
  if (!std::filesystem::exists(path)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const CsvTable table, CsvTable::Read(path, required));
  ASSIGN_OR_RETURN(const std::string column, ScoreColumn(table, path));
  std::vector<double> scores(table.rows(), 1);
  for (int row = 0; row < table.rows(); ++row) {
    if (!column.empty()) {
      ASSIGN_OR_RETURN(scores[row], table.Number(row, column));
    }
    RETURN_IF_ERROR(add(table, row, scores[row]));
  }
  return CheckRanks(table, column, scores);
}

// `tables` are sorted by score, so that a rank is a position.
absl::Status ReadWidths(const std::filesystem::path& path, PredictionTables& tables) {
  if (!std::filesystem::exists(path)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const CsvTable table, CsvTable::Read(path, {"image", "rank", "width"}));
  for (int row = 0; row < table.rows(); ++row) {
    ASSIGN_OR_RETURN(const double rank, table.Number(row, "rank", 1, kMaxCoordinatePx));
    ASSIGN_OR_RETURN(const double width_px, table.Number(row, "width", 0, kMaxCoordinatePx));
    // Users cut axes.csv down, and a width is never scored, so one without its axis is no error.
    const auto found = tables.find(table.Text(row, "image"));
    if (found == tables.end() || rank > found->second.axes.size()) continue;
    found->second.axes[static_cast<size_t>(rank) - 1].width_px = width_px;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PredictionTables> ReadPredictionTables(const std::filesystem::path& folder) {
  PredictionTables tables;
  RETURN_IF_ERROR(ReadRows(folder / "axes.csv", {"image", "x1", "y1", "x2", "y2"},
                           [&](const CsvTable& table, int row, double score) -> absl::Status {
                             ASSIGN_OR_RETURN(const Segment segment, ReadSegment(table, row));
                             tables[table.Text(row, "image")].axes.push_back({segment, score});
                             return absl::OkStatus();
                           }));
  RETURN_IF_ERROR(ReadRows(folder / "centres.csv", {"image", "x", "y"},
                           [&](const CsvTable& table, int row, double score) -> absl::Status {
                             ASSIGN_OR_RETURN(Centre centre, ReadCentre(table, row));
                             centre.score = score;
                             tables[table.Text(row, "image")].centres.push_back(centre);
                             return absl::OkStatus();
                           }));
  for (auto& [image, prediction] : tables) SortByScore(prediction);
  RETURN_IF_ERROR(ReadWidths(folder / "axis_widths.csv", tables));
  return tables;
}

platform::Files PredictionTableFiles(const PredictionTables& tables) {
  std::string axes = absl::StrCat(kAxesHeader, "\n");
  std::string centres = absl::StrCat(kCentresHeader, "\n");
  std::string widths = absl::StrCat(kWidthsHeader, "\n");
  for (const auto& [image, prediction] : tables) {
    for (int rank = 1; const Axis& axis : prediction.axes) {
      if (axis.width_px > 0) {
        widths += CsvLine({CsvText(image), absl::StrCat(rank), CsvNumber(axis.width_px)});
      }
      axes += CsvLine({CsvText(image), absl::StrCat(rank++), SegmentCells(axis.segment),
                       CsvNumber(axis.score)});
    }
    for (int rank = 1; const Centre& centre : prediction.centres) {
      centres += CsvLine(
          {CsvText(image), absl::StrCat(rank++), CentreCells(centre), CsvNumber(centre.score)});
    }
  }
  return {{"axes.csv", axes}, {"axis_widths.csv", widths}, {"centres.csv", centres}};
}

}  // namespace symbench::io
