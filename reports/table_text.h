// A table's cells as the text that every format shows.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/result.pb.h"

namespace symbench::reports {

struct CellText {
  std::string value{};      // "0.242", "undefined", the cell's own text, or empty.
  std::string interval{};   // "[0.230, 0.255]", or empty.
  std::string n{};          // "n = 400", or empty where the row's n says it already.
  std::string published{};  // The paper's figure, or empty.
  std::string verdict{};    // "reproduced", "differs", "comparable" or "not run".
  int footnote = 0;         // Its reason's number, from 1, or 0.
};

struct RowText {
  std::string label{};
  std::string kind{};  // "blind", "human" or empty.
  int footnote = 0;
  std::string n{};  // Set if all its estimates have the same n.
  std::vector<CellText> cells{};
};

struct TableText {
  std::vector<RowText> rows{};
  std::vector<std::string> footnotes{};
  bool has_n = false;  // Whether any row has an n.
};

TableText FormatTable(const pb::Table& table);

// How many of an experiment's published figures got each verdict.
std::map<pb::Verdict, int> CountVerdicts(const pb::Experiment& experiment);

std::string VerdictName(pb::Verdict verdict);

}  // namespace symbench::reports
