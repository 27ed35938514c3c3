#include "benchmark/recorded.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/status_macros.h"
#include "io/csv.h"

namespace symbench {
namespace {

// Table, row, column.
using Place = std::array<std::string, 3>;

std::map<Place, pb::Estimate> Estimates(const pb::Experiment& findings) {
  std::map<Place, pb::Estimate> estimates;
  for (const pb::Table& table : findings.tables()) {
    if (table.name().ends_with("time")) continue;
    for (const pb::Row& row : table.rows()) {
      for (int i = 0; i < row.cells_size(); ++i) {
        if (!row.cells(i).has_estimate()) continue;
        estimates[{table.name(), row.label(), table.columns(i)}] = row.cells(i).estimate();
      }
    }
  }
  return estimates;
}

}  // namespace

std::string Record(const pb::Experiment& findings) {
  std::string text = "table,row,column,n,value,tolerance\n";
  for (const auto& [place, estimate] : Estimates(findings)) {
    if (!estimate.has_value()) continue;
    const double tolerance = std::max(0.002, (estimate.high() - estimate.low()) / 4);
    text += CsvLine({CsvText(place[0]), CsvText(place[1]), CsvText(place[2]),
                     absl::StrFormat("%d,%.4f,%.3f", estimate.n(), estimate.value(), tolerance)});
  }
  return text;
}

absl::StatusOr<std::vector<std::string>> Departures(const pb::Experiment& findings,
                                                    const std::filesystem::path& record) {
  ASSIGN_OR_RETURN(const CsvTable table,
                   CsvTable::Read(record, {"table", "row", "column", "n", "value", "tolerance"}));
  const std::map<Place, pb::Estimate> estimates = Estimates(findings);
  std::vector<std::string> departures;
  int compared = 0;
  for (int row = 0; row < table.rows(); ++row) {
    const Place place = {table.Text(row, "table"), table.Text(row, "row"),
                         table.Text(row, "column")};
    const auto found = estimates.find(place);
    if (found == estimates.end()) continue;
    ++compared;
    ASSIGN_OR_RETURN(const double n, table.Number(row, "n"));
    ASSIGN_OR_RETURN(const double value, table.Number(row, "value"));
    ASSIGN_OR_RETURN(const double tolerance, table.Number(row, "tolerance"));
    const pb::Estimate& now = found->second;
    if (now.has_value() && now.n() == n && std::abs(now.value() - value) <= tolerance) continue;
    departures.push_back(absl::StrFormat("%s is %.4f (n = %d); recorded %.4f within %g (n = %g)",
                                         absl::StrJoin(place, " / "), now.value(), now.n(), value,
                                         tolerance, n));
  }
  if (compared == 0) departures.emplace_back("no score is recorded");
  return departures;
}

}  // namespace symbench
