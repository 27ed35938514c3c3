// Tables in CSV files, as people and spreadsheets really save them.

#pragma once

#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace symbench::io {

// A table whose columns are found by name, in any order and letter case, and with spaces for
// underscores.
//
// The separator is the comma, semicolon or tab that makes a row hold all the required names;
// that row is the header, and title rows above it and blank rows are passed over. With a
// semicolon or a tab, numbers may have decimal commas. Every error names the file and the line.
// Read a table from one thread at a time.
class CsvTable {
 public:
  // `required` names are in lower case.
  static absl::StatusOr<CsvTable> Read(const std::filesystem::path& path,
                                       const std::vector<std::string>& required);

  int rows() const { return static_cast<int>(rows_.size()); }
  bool Has(const std::string& column) const { return columns_.contains(column); }

  // The names of its columns other than these, sorted.
  std::vector<std::string> ColumnsBeyond(const std::vector<std::string>& known) const;

  // A cell of a column that exists, without the mark that CsvText puts before a formula.
  std::string Text(int row, const std::string& column) const;

  // A cell that must be a finite number in [low, high].
  absl::StatusOr<double> Number(int row, const std::string& column,
                                double low = std::numeric_limits<double>::lowest(),
                                double high = std::numeric_limits<double>::max()) const;

  // An error that starts with the file and the row's line.
  absl::Status Error(int row, std::string_view message) const;

  struct Row {
    int line = 0;
    std::vector<std::string> cells{};
  };

 private:
  // Finds the columns, and gives every row the header's width.
  absl::Status ReadHeader(const Row& header, const std::vector<std::string>& required);

  std::filesystem::path path_;
  char separator_ = ',';
  mutable std::optional<char> decimal_mark_;  // That of the numbers read so far.
  std::map<std::string, int> columns_;
  std::vector<Row> rows_;
};

// Text as one cell. Where a spreadsheet would take it for a formula it gets a leading apostrophe.
std::string CsvText(std::string_view text);

// The shortest digits that read back as the same number, or "undefined" for NaN.
std::string CsvNumber(double value);

// Cells made by the two functions above, as one line with its ending.
std::string CsvLine(const std::vector<std::string>& cells);

}  // namespace symbench::io
