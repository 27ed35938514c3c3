#include "reports/table_text.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "io/estimate_text.h"

namespace symbench::reports {
namespace {

int Footnote(const std::string& text, std::vector<std::string>& footnotes) {
  if (text.empty()) return 0;
  const auto index = std::ranges::find(footnotes, text) - footnotes.begin();
  if (index == std::ssize(footnotes)) footnotes.push_back(text);
  return static_cast<int>(index) + 1;
}

CellText FormatCell(const pb::Cell& cell, std::vector<std::string>& footnotes) {
  const int decimals = cell.has_decimals() ? cell.decimals() : io::kDefaultDecimals;
  CellText text{.value = cell.text()};
  if (cell.has_estimate()) {
    text.value = io::FormatValue(cell.estimate(), decimals);
    text.interval = io::FormatInterval(cell.estimate(), decimals);
    if (cell.estimate().n() > 0) text.n = absl::StrCat("n = ", cell.estimate().n());
  }
  if (cell.has_published()) {
    text.published = io::FormatFixed(cell.published().value(), decimals);
    text.verdict = VerdictName(cell.published().verdict());
    text.footnote = Footnote(cell.published().reason(), footnotes);
  }
  return text;
}

}  // namespace

TableText FormatTable(const pb::Table& table) {
  TableText text;
  for (const pb::Row& row : table.rows()) {
    RowText& shown = text.rows.emplace_back();
    shown.label = row.label();
    shown.kind = row.kind() == pb::Row::BLIND   ? "blind"
                 : row.kind() == pb::Row::HUMAN ? "human"
                                                : "";
    shown.footnote = Footnote(row.note(), text.footnotes);
    std::set<int> counts;
    for (const pb::Cell& cell : row.cells()) {
      shown.cells.push_back(FormatCell(cell, text.footnotes));
      if (cell.estimate().n() > 0) counts.insert(cell.estimate().n());
    }
    shown.cells.resize(table.columns_size());
    if (counts.size() != 1) continue;
    shown.n = absl::StrCat(*counts.begin());
    text.has_n = true;
    for (CellText& cell : shown.cells) cell.n.clear();
  }
  return text;
}

std::map<pb::Verdict, int> CountVerdicts(const pb::Experiment& experiment) {
  std::map<pb::Verdict, int> counts;
  // Every table repeats the human level, which counts once.
  std::set<std::pair<std::string, double>> counted;
  for (const pb::Table& table : experiment.tables()) {
    for (const pb::Row& row : table.rows()) {
      for (const pb::Cell& cell : row.cells()) {
        if (!cell.has_published()) continue;
        const std::pair figure(row.label(), cell.published().value());
        if (row.kind() != pb::Row::HUMAN || counted.insert(figure).second)
          ++counts[cell.published().verdict()];
      }
    }
  }
  return counts;
}

std::string VerdictName(pb::Verdict verdict) {
  switch (verdict) {
    case pb::REPRODUCED:
      return "reproduced";
    case pb::DIFFERS:
      return "differs";
    case pb::COMPARABLE:
      return "comparable";
    default:
      return "not run";
  }
}

}  // namespace symbench::reports
