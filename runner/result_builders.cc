#include "runner/result_builders.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "io/estimate_text.h"
#include "runner/provenance.h"

namespace symbench::runner {
namespace {

pb::Cell Beside(pb::Cell cell, double published, pb::Verdict verdict, std::string_view reason) {
  cell.mutable_published()->set_value(published);
  cell.mutable_published()->set_verdict(verdict);
  cell.mutable_published()->set_reason(reason);
  return cell;
}

}  // namespace

pb::Table& AddTable(pb::Experiment& section, const TableHead& head) {
  pb::Table& table = *section.add_tables();
  table.set_name(head.name);
  table.set_title(head.title);
  table.set_caption(head.caption);
  table.set_row_heading(head.row_heading);
  table.mutable_columns()->Assign(head.columns.begin(), head.columns.end());
  return table;
}

pb::Row& AddRow(pb::Table& table, std::string_view label, const std::vector<pb::Cell>& cells) {
  pb::Row& row = *table.add_rows();
  row.set_label(label);
  row.mutable_cells()->Assign(cells.begin(), cells.end());
  return row;
}

pb::Row& AddRow(pb::Table& table, const DetectorInfo& detector,
                const std::vector<pb::Cell>& cells) {
  pb::Row& row = AddRow(table, detector.name, cells);
  if (detector.blind) row.set_kind(pb::Row::BLIND);
  row.set_note(detector.note);
  return row;
}

pb::Cell EstimateCell(const Estimate& estimate, int decimals) {
  pb::Cell cell;
  *cell.mutable_estimate() = ToProto(estimate);
  cell.set_decimals(decimals);
  return cell;
}

pb::Cell NumberCell(double value, int decimals) { return EstimateCell({.value = value}, decimals); }

pb::Cell TextCell(std::string_view text) {
  pb::Cell cell;
  cell.set_text(text);
  return cell;
}

pb::Cell Checked(pb::Cell ours, double published, double tolerance, std::string_view why_not) {
  if (ours.estimate().has_value() && std::abs(ours.estimate().value() - published) <= tolerance) {
    return Beside(std::move(ours), published, pb::REPRODUCED,
                  absl::StrCat("Within ", tolerance, " of the published figure."));
  }
  return Beside(std::move(ours), published, pb::DIFFERS,
                absl::StrCat("Not within ", tolerance, " of the published figure.",
                             why_not.empty() ? "" : " ", why_not));
}

pb::Cell Comparable(pb::Cell ours, double published, std::string_view substitute) {
  return Beside(std::move(ours), published, pb::COMPARABLE, substitute);
}

pb::Cell NotRun(double published, std::string_view missing, int decimals) {
  pb::Cell cell;
  cell.set_decimals(decimals);
  return Beside(std::move(cell), published, pb::NOT_RUN, missing);
}

pb::Figure& AddFigure(pb::Experiment& section, const FigureHead& head) {
  pb::Figure& figure = *section.add_figures();
  figure.set_name(head.name);
  figure.set_title(head.title);
  figure.set_caption(head.caption);
  figure.set_kind(head.kind);
  figure.set_x_label(head.x_label);
  figure.set_y_label(head.y_label);
  return figure;
}

void AddSeries(pb::Figure& figure, std::string_view label, std::span<const double> x,
               std::span<const Estimate> y) {
  pb::Series& series = *figure.add_series();
  series.set_label(label);
  series.mutable_x()->Assign(x.begin(), x.end());
  for (const Estimate& estimate : y) {
    series.add_y(estimate.value);
    series.add_low(estimate.low);
    series.add_high(estimate.high);
  }
}

void AddSeries(pb::Figure& figure, std::string_view label, std::span<const Point> points) {
  pb::Series& series = *figure.add_series();
  series.set_label(label);
  for (const Point& point : points) {
    series.add_x(point.x);
    series.add_y(point.y);
  }
}

void AddClaim(pb::Experiment& section, std::string_view statement, bool holds,
              std::string_view evidence) {
  pb::Claim& claim = *section.add_claims();
  claim.set_statement(statement);
  claim.set_holds(holds);
  claim.set_evidence(evidence);
}

std::string Describe(const Estimate& estimate) {
  return absl::StrCat(io::FormatEstimate(ToProto(estimate)), ", n = ", estimate.n);
}

const Evaluation* FindEvaluation(const std::vector<Evaluation>& evaluations,
                                 std::string_view name) {
  const auto found = std::ranges::find(evaluations, name, &Evaluation::name);
  return found == evaluations.end() ? nullptr : &*found;
}

}  // namespace symbench::runner
