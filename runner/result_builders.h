// Small builders for the tables, figures and claims that an experiment reports.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.pb.h"
#include "core/statistics.h"
#include "runner/evaluation.h"

namespace symbench::runner {

struct TableHead {
  std::string name{};  // Lower-case letters, digits and underscores.
  std::string title{};
  std::string caption{};
  std::string row_heading = "Detector";
  std::vector<std::string> columns{};
};

pb::Table& AddTable(pb::Experiment& section, const TableHead& head);
pb::Row& AddRow(pb::Table& table, std::string_view label, const std::vector<pb::Cell>& cells);

// A row named after the detector, with its note, and marked if it is blind.
pb::Row& AddRow(pb::Table& table, const DetectorInfo& detector, const std::vector<pb::Cell>& cells);

pb::Cell EstimateCell(const Estimate& estimate, int decimals = 3);
pb::Cell NumberCell(double value, int decimals = 3);
pb::Cell TextCell(std::string_view text);

// Each of these sets a published figure beside the cell's own, with one verdict.

// For the paper's data and method: reproduced if within the tolerance, and otherwise differs, with
// `why_not` as the reason.
pb::Cell Checked(pb::Cell ours, double published, double tolerance, std::string_view why_not = {});

// `substitute` says which data, weights or size stand in for the paper's.
pb::Cell Comparable(pb::Cell ours, double published, std::string_view substitute);

pb::Cell NotRun(double published, std::string_view missing, int decimals = 3);

struct FigureHead {
  std::string name{};
  std::string title{};
  std::string caption{};
  pb::Figure::Kind kind = pb::Figure::LINES;
  std::string x_label{};
  std::string y_label{};
};

pb::Figure& AddFigure(pb::Experiment& section, const FigureHead& head);

// `x` is empty for a figure with categories.
void AddSeries(pb::Figure& figure, std::string_view label, std::span<const double> x,
               std::span<const Estimate> y);
void AddSeries(pb::Figure& figure, std::string_view label, std::span<const Point> points);

// A claim that fails makes the experiment's test fail.
void AddClaim(pb::Experiment& section, std::string_view statement, bool holds,
              std::string_view evidence);

// "0.242 [0.230, 0.255], n = 400", as evidence for a claim.
std::string Describe(const Estimate& estimate);

// The evaluation of the detector with this name, or null.
const Evaluation* FindEvaluation(const std::vector<Evaluation>& evaluations, std::string_view name);

}  // namespace symbench::runner
