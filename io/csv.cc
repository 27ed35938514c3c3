#include "io/csv.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "platform/file.h"

namespace symbench::io {
namespace {

struct Parsed {
  std::vector<CsvTable::Row> rows{};  // Those that are not blank.
  std::optional<int> bad_quote_line{};
  CsvTable::Row open{};
  int line = 1;
};

Parsed Parse(std::string_view text, char separator) {
  const auto on_cell = [](void* bytes, size_t size, void* state) {
    Parsed& parsed = *static_cast<Parsed*>(state);
    if (parsed.open.cells.empty()) parsed.open.line = parsed.line;
    const std::string& cell = parsed.open.cells.emplace_back(static_cast<char*>(bytes), size);
    parsed.line += std::ranges::count(cell, '\n');
  };
  const auto on_row = [](int /*ending*/, void* state) {
    Parsed& parsed = *static_cast<Parsed*>(state);
    CsvTable::Row row = std::exchange(parsed.open, {});
    if (!std::ranges::all_of(row.cells, &std::string::empty)) parsed.rows.push_back(std::move(row));
    ++parsed.line;
  };
  Parsed parsed;
  csv_parser parser;
  csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL);
  csv_set_delim(&parser, separator);
  csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &parsed);
  // Quotes inside a bare cell are text; only a quote that is never closed is a fault.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
  if (csv_fini(&parser, on_cell, on_row, &parsed) != 0) parsed.bad_quote_line = parsed.line;
  csv_free(&parser);
  return parsed;
}

// "Center X" is the column centerx if that is required, and else center_x.
std::string ColumnName(std::string_view cell, const std::vector<std::string>& required) {
  const std::string name =
      absl::StrReplaceAll(absl::AsciiStrToLower(absl::StripAsciiWhitespace(cell)), {{" ", "_"}});
  const std::string joined = absl::StrReplaceAll(name, {{"_", ""}});
  return std::ranges::count(required, joined) > 0 ? joined : name;
}

std::vector<std::string> Lacking(const CsvTable::Row& row, std::vector<std::string> required) {
  for (const std::string& cell : row.cells) std::erase(required, ColumnName(cell, required));
  return required;
}

// True for "=1+1", and for "'=1+1", so that adding and removing one apostrophe loses nothing.
bool LooksLikeFormula(std::string_view text) {
  const size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

absl::Status ErrorAt(const std::filesystem::path& path, int line, std::string_view message) {
  return absl::InvalidArgumentError(absl::StrCat(path.string(), ", line ", line, ": ", message));
}

}  // namespace

absl::StatusOr<CsvTable> CsvTable::Read(const std::filesystem::path& path,
                                        const std::vector<std::string>& required) {
  ASSIGN_OR_RETURN(std::string bytes, platform::ReadFile(path));
  const std::string text = WithPlainLineEnds(ValidUtf8(DecodeText(std::move(bytes))));

  std::vector<std::string> fewest_lacking = required;
  int nearest_line = 1;
  for (const char separator : {',', ';', '\t'}) {
    Parsed parsed = Parse(text, separator);
    const auto header = std::ranges::find_if(parsed.rows, [&](const Row& row) {
      std::vector<std::string> lacking = Lacking(row, required);
      if (lacking.size() < fewest_lacking.size()) {
        fewest_lacking = std::move(lacking);
        nearest_line = row.line;
      }
      return fewest_lacking.empty();
    });
    if (header == parsed.rows.end()) continue;
    if (parsed.bad_quote_line) return ErrorAt(path, *parsed.bad_quote_line, "a quote never closes");

    CsvTable table;
    table.path_ = path;
    table.separator_ = separator;
    table.rows_.assign(std::move_iterator(header + 1), std::move_iterator(parsed.rows.end()));
    RETURN_IF_ERROR(table.ReadHeader(*header, required));
    return table;
  }
  return ErrorAt(path, nearest_line,
                 absl::StrCat("the header lacks ", ListNames(fewest_lacking), "; it must name ",
                              absl::StrJoin(required, ",")));
}

absl::Status CsvTable::ReadHeader(const Row& header, const std::vector<std::string>& required) {
  size_t width = 0;
  for (size_t i = 0; i < header.cells.size(); ++i) {
    const std::string name = ColumnName(header.cells[i], required);
    if (name.empty()) continue;
    if (!columns_.emplace(name, i).second) {
      return ErrorAt(path_, header.line, absl::StrCat("two columns are called '", name, "'"));
    }
    width = i + 1;
  }
  for (Row& row : rows_) {
    while (row.cells.size() > width && row.cells.back().empty()) row.cells.pop_back();
    if (row.cells.size() > std::max(width, header.cells.size())) {
      return ErrorAt(path_, row.line,
                     absl::StrCat(row.cells.size(), " cells under a header of ", width,
                                  "; a cell that holds a separator must be in quotes"));
    }
    row.cells.resize(width);
  }
  return absl::OkStatus();
}

std::vector<std::string> CsvTable::ColumnsBeyond(const std::vector<std::string>& known) const {
  std::vector<std::string> others;
  for (const auto& [name, position] : columns_) {
    if (std::ranges::count(known, name) == 0) others.push_back(name);
  }
  return others;
}

std::string CsvTable::Text(int row, const std::string& column) const {
  const std::string& cell = rows_[row].cells[columns_.at(column)];
  return cell.starts_with('\'') && LooksLikeFormula(cell) ? cell.substr(1) : cell;
}

absl::StatusOr<double> CsvTable::Number(int row, const std::string& column, double low,
                                        double high) const {
  const std::string cell = Text(row, column);
  const auto error = [&](const auto&... expected) {
    return Error(row, absl::StrCat(column, " is '", cell, "'; expected ", expected...));
  };
  std::string digits = absl::StrReplaceAll(cell, {{"\u2212", "-"}, {"\u00A0", " "}});
  // Beside a number with the other mark, "1,234" or "1.234" may be grouping thousands.
  if (const char mark = cell.find(',') == std::string::npos ? '.' : ',';
      cell.find(mark) != std::string::npos) {
    if (mark == ',' && separator_ == ',') return error("a number with no comma in it");
    if (decimal_mark_.value_or(mark) != mark) {
      return error("one decimal mark throughout the file, and no thousands separator");
    }
    decimal_mark_ = mark;
    std::ranges::replace(digits, ',', '.');
  }
  double value = 0;
  if (!absl::SimpleAtod(digits, &value) || !std::isfinite(value)) return error("a finite number");
  if (value < low) return error("at least ", low);
  if (value > high) return error("at most ", high);
  return value;
}

absl::Status CsvTable::Error(int row, std::string_view message) const {
  return ErrorAt(path_, rows_[row].line, message);
}

std::string CsvText(std::string_view text) {
  std::string cell = absl::StrCat(LooksLikeFormula(text) ? "'" : "", text);
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos &&
      absl::StripAsciiWhitespace(cell).size() == cell.size()) {
    return cell;
  }
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

std::string CsvNumber(double value) {
  if (std::isnan(value)) return "undefined";
  std::array<char, 32> digits;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string CsvLine(const std::vector<std::string>& cells) {
  return absl::StrJoin(cells, ",") + "\n";
}

}  // namespace symbench::io
