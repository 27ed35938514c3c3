#include "reports/tables.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "io/csv.h"
#include "reports/table_text.h"

namespace symbench::reports {
namespace {

using Grid = std::vector<std::vector<std::string>>;

// What differs between the formats.
struct Markup {
  std::string (*escape)(std::string_view);
  std::string (*footnote)(int);
};

std::string Bracketed(int footnote) { return absl::StrCat(" (", footnote, ")"); }

constexpr Markup kPlain = {[](std::string_view text) { return std::string(text); }, Bracketed};

constexpr Markup kMarkdown = {
    [](std::string_view text) {
      return absl::StrReplaceAll(text, {{"\\", "\\\\"},
                                        {"|", "\\|"},
                                        {"`", "\\`"},
                                        {"*", "\\*"},
                                        {"_", "\\_"},
                                        {"](", "]\\("},
                                        {"<", "&lt;"},
                                        {">", "&gt;"},
                                        {"&", "&amp;"},
                                        {"$", "\\$"},
                                        {"~", "\\~"},
                                        {"\n", " "}});
    },
    [](int footnote) { return absl::StrCat("<sup>", footnote, "</sup>"); }};

constexpr Markup kLatex = {
    [](std::string_view text) {
      return absl::StrReplaceAll(text, {{"\\", "\\textbackslash{}"},
                                        {"{", "\\{"},
                                        {"}", "\\}"},
                                        {"&", "\\&"},
                                        {"%", "\\%"},
                                        {"$", "\\$"},
                                        {"#", "\\#"},
                                        {"_", "\\_"},
                                        {"~", "\\textasciitilde{}"},
                                        {"^", "\\textasciicircum{}"},
                                        {"<", "\\textless{}"},
                                        {">", "\\textgreater{}"},
                                        {"|", "\\textbar{}"},
                                        {"`", "\\textasciigrave{}"},
                                        {"[", "{[}"},
                                        {"*", "{*}"},
                                        {"--", "-{}-{}"},
                                        {"\n", " "}});
    },
    [](int footnote) { return absl::StrCat("\\textsuperscript{", footnote, "}"); }};

std::string Marked(std::string_view text, int footnote, const Markup& markup) {
  return markup.escape(text) + (footnote > 0 ? markup.footnote(footnote) : "");
}

std::string Joined(std::vector<std::string> parts, std::string_view separator) {
  std::erase(parts, "");
  return absl::StrJoin(parts, separator);
}

// The header, then each row; a row with published figures is followed by a row of those.
Grid Layout(const pb::Table& table, const TableText& text, const Markup& markup) {
  Grid grid = {{markup.escape(table.row_heading())}};
  if (text.has_n) grid[0].emplace_back("n");
  for (const std::string& column : table.columns()) grid[0].push_back(markup.escape(column));
  for (const RowText& row : text.rows) {
    const std::string label =
        row.kind.empty() ? row.label : absl::StrCat(row.label, " (", row.kind, ")");
    std::vector<std::string> ours = {Marked(label, row.footnote, markup)};
    std::vector<std::string> published = {"  published"};
    if (text.has_n) {
      ours.push_back(row.n);
      published.emplace_back();
    }
    bool any_published = false;
    for (const CellText& cell : row.cells) {
      ours.push_back(
          markup.escape(Joined({Joined({cell.value, cell.interval}, " "), cell.n}, ", ")));
      published.push_back(
          Marked(Joined({cell.published, cell.verdict}, ", "), cell.footnote, markup));
      any_published |= !cell.published.empty();
    }
    grid.push_back(std::move(ours));
    if (any_published) grid.push_back(std::move(published));
  }
  return grid;
}

// In characters of UTF-8.
size_t Width(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string NumberIf(bool present, double value) { return present ? io::CsvNumber(value) : ""; }

}  // namespace

std::string MarkdownText(std::string_view text) { return kMarkdown.escape(text); }

std::string ToMarkdown(const pb::Table& table) {
  const TableText text = FormatTable(table);
  Grid grid = Layout(table, text, kMarkdown);
  grid.insert(grid.begin() + 1, std::vector<std::string>(grid[0].size(), "---"));
  std::string out = absl::StrCat("**", kMarkdown.escape(table.title()), ".** ",
                                 kMarkdown.escape(table.caption()), "\n\n");
  for (const auto& row : grid) absl::StrAppend(&out, "| ", absl::StrJoin(row, " | "), " |\n");
  for (int number = 1; const std::string& footnote : text.footnotes) {
    absl::StrAppend(&out, number == 1 ? "\n" : "", number, ". ", kMarkdown.escape(footnote), "\n");
    ++number;
  }
  return out;
}

std::string ToLatex(const pb::Table& table) {
  const TableText text = FormatTable(table);
  const Grid grid = Layout(table, text, kLatex);
  std::string out = absl::StrCat(
      "% Needs \\usepackage{booktabs,graphicx}.\n\\begin{table}\n\\centering\n\\caption{",
      kLatex.escape(table.title()), ". ", kLatex.escape(table.caption()),
      "}\n\\smallskip\n\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%"
      "\n\\begin{"
      "tabular}{l",
      std::string(grid[0].size() - 1, 'r'), "}\n\\toprule\n");
  for (const auto& row : grid) {
    absl::StrAppend(&out, row[0] == "  published" ? "\\quad" : "", absl::StrJoin(row, " & "),
                    " \\\\\n", &row == grid.data() ? "\\midrule\n" : "");
  }
  out += "\\bottomrule\n\\end{tabular}}\n";
  for (int number = 1; const std::string& footnote : text.footnotes) {
    absl::StrAppend(&out, "\\par{\\raggedright\\footnotesize", kLatex.footnote(number++),
                    kLatex.escape(footnote), "\\par}\n");
  }
  return out + "\\end{table}\n";
}

std::string ToCsv(const pb::Table& table) {
  std::string out = "row,column,value,low,high,n,text,published,verdict,reason,note\n";
  for (const pb::Row& row : table.rows()) {
    for (int i = 0; i < std::min(row.cells_size(), table.columns_size()); ++i) {
      const pb::Cell& cell = row.cells(i);
      const pb::Estimate& ours = cell.estimate();
      const bool undefined = cell.has_estimate() && !ours.has_value();
      out +=
          io::CsvLine({io::CsvText(row.label()), io::CsvText(table.columns(i)),
                       undefined ? "undefined" : NumberIf(ours.has_value(), ours.value()),
                       NumberIf(ours.has_low(), ours.low()), NumberIf(ours.has_high(), ours.high()),
                       NumberIf(ours.n() > 0, ours.n()), io::CsvText(cell.text()),
                       NumberIf(cell.has_published(), cell.published().value()),
                       cell.has_published() ? VerdictName(cell.published().verdict()) : "",
                       io::CsvText(cell.published().reason()), io::CsvText(row.note())});
    }
  }
  return out;
}

std::string ToCsv(const pb::Figure& figure) {
  std::string out = "series,x,y,low,high\n";
  for (const pb::Series& series : figure.series()) {
    const auto at = [](const auto& values, int i) {
      return i < values.size() ? io::CsvNumber(values[i]) : "";
    };
    for (int i = 0; i < series.y_size(); ++i) {
      out += io::CsvLine(
          {io::CsvText(series.label()),
           i < figure.categories_size() ? io::CsvText(figure.categories(i)) : at(series.x(), i),
           at(series.y(), i), at(series.low(), i), at(series.high(), i)});
    }
  }
  return out;
}

std::string ToPlainText(const pb::Table& table) {
  const TableText text = FormatTable(table);
  const Grid grid = Layout(table, text, kPlain);
  std::vector<size_t> widths(grid[0].size());
  for (const auto& row : grid) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], Width(row[i]));
  }
  std::string out = table.title() + "\n";
  for (const auto& row : grid) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i)
      line += row[i] + std::string(widths[i] + 2 - Width(row[i]), ' ');
    absl::StrAppend(&out, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  for (int number = 1; const std::string& footnote : text.footnotes) {
    absl::StrAppend(&out, "(", number++, ") ", footnote, "\n");
  }
  return out;
}

}  // namespace symbench::reports
