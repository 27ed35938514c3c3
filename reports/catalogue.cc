#include "reports/catalogue.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/status_macros.h"
#include "io/csv.h"
#include "io/image.h"
#include "platform/file.h"
#include "reports/overlay.h"

namespace symbench::reports {
namespace {

constexpr char kTable[] = "catalogue.csv";
constexpr char kSheet[] = "contact_sheet.html";
constexpr int kThumbnailPx = 700;
constexpr int kDepthsInKey = 4;

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Contact sheet</title>
<style>
body { font: 14px system-ui, sans-serif; margin: 1.5rem; color: #222; background: #fff; }
main { display: grid; gap: 1.2rem; grid-template-columns: repeat(auto-fill, minmax(230px, 1fr)); }
figure { margin: 0; break-inside: avoid; }
img { width: 100%; aspect-ratio: 1; object-fit: contain; background: #eee; }
figcaption span { display: block; color: #555; overflow-wrap: anywhere; }
i { display: inline-block; width: 1.6em; height: .4em; margin: 0 .3em .2em .8em; }
</style>
<h1>Contact sheet</h1>
<p>The symmetries that the pixels confirm, as in <a href="catalogue.csv">catalogue.csv</a>. Circles
are centres of rotation, with their order. An image opens the overlay of all that the detector
reported.</p>
)";

// The columns of catalogue.csv after `image`.
constexpr std::array<const char*, 12> kCatalogueColumns = {
    "width",   "height", "reflection", "rotation", "group",   "axes",
    "upright", "level",  "oblique",    "local",    "centres", "score"};

std::vector<std::string> CatalogueCells(const Prediction& confirmed,
                                        const analysis::SymmetrySummary& summary, cv::Size size) {
  const auto text = [](auto number) { return absl::StrCat(number); };
  return {text(size.width),
          text(size.height),
          confirmed.axes.empty() ? "no" : "yes",
          confirmed.centres.empty() ? "no" : "yes",
          summary.group,
          text(confirmed.axes.size()),
          text(summary.vertical_axes),
          text(summary.horizontal_axes),
          text(summary.oblique_axes),
          text(summary.local_axes),
          text(confirmed.centres.size()),
          io::CsvNumber(summary.score)};
}

std::string HtmlText(std::string_view text) {
  return absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

std::string UrlText(std::string_view text) {
  std::string url;
  for (const unsigned char byte : text) {
    url += absl::ascii_isalnum(byte) ? std::string(1, byte) : absl::StrFormat("%%%02X", byte);
  }
  return url;
}

std::string Figure(const std::string& name, const std::vector<std::string>& cells, bool linked) {
  const auto cell = [&](std::string_view column) {
    return HtmlText(
        cells[std::ranges::find(kCatalogueColumns, column) - kCatalogueColumns.begin()]);
  };
  const auto counted = [&](const char* one, const char* several) {
    return absl::StrCat(cell(several), " ", cell(several) == "1" ? one : several);
  };
  return absl::StrFormat(
      "<figure><a href=\"%s/%s.jpg\"><img loading=\"lazy\" alt=\"\" src=\"contact_sheet/%s.jpg\">"
      "</a><figcaption><b>%s</b>: %s, %s<span>%s</span></figcaption></figure>\n",
      linked ? "overlays" : "contact_sheet", UrlText(name), UrlText(name), cell("group"),
      counted("axis", "axes"), counted("centre", "centres"), HtmlText(name));
}

absl::StatusOr<io::CsvTable> ReadOwnTable(const std::filesystem::path& path) {
  std::vector<std::string> columns(kCatalogueColumns.begin(), kCatalogueColumns.end());
  columns.emplace_back("image");
  ASSIGN_OR_RETURN(io::CsvTable table, io::CsvTable::Read(path, columns));
  if (!table.ColumnsBeyond(columns).empty())
    return absl::InvalidArgumentError("it has other columns");
  return table;
}

}  // namespace

std::vector<std::filesystem::path> Catalogue::Recognise(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  if (ReadOwnTable(folder / kTable).ok()) files.emplace_back(kTable);
  const std::string_view start = kHead.substr(0, kHead.find("<style>"));
  if (platform::FileStart(folder / kSheet, start.size()) == start) files.emplace_back(kSheet);
  return files;
}

platform::Files Catalogue::Add(const std::string& name, const cv::Mat& pixels,
                               const Prediction& confirmed,
                               const analysis::SymmetrySummary& summary) {
  std::string thumbnail = io::EncodeImage(DrawOverlay(pixels, confirmed, kThumbnailPx), ".jpg");
  const std::scoped_lock lock(mutex_);
  rows_[name] = CatalogueCells(confirmed, summary, pixels.size());
  return {{absl::StrCat(kThumbnailFolder, "/", name, ".jpg"), std::move(thumbnail)}};
}

absl::StatusOr<platform::Files> Catalogue::Merge(platform::OutputFolder& out,
                                                 const std::vector<std::string>& replaced) const {
  std::map<std::string, std::vector<std::string>> rows;
  if (const absl::StatusOr<io::CsvTable> earlier = ReadOwnTable(out.path() / kTable);
      earlier.ok()) {
    out.AcceptEdits(kTable);
    for (int row = 0; row < earlier->rows(); ++row) {
      std::vector<std::string>& cells = rows[earlier->Text(row, "image")] = {};
      for (const char* column : kCatalogueColumns) cells.push_back(earlier->Text(row, column));
    }
  }
  RETURN_IF_ERROR(out.Check({kTable}));
  for (const std::string& name : replaced) rows.erase(name);
  rows.insert(rows_.begin(), rows_.end());

  std::string table = absl::StrCat("image,", absl::StrJoin(kCatalogueColumns, ","), "\n");
  std::string sheet = absl::StrCat(kHead, "<p>Axes by the depth at which they were found:");
  for (int depth = 0; depth < kDepthsInKey; ++depth) {
    absl::StrAppendFormat(&sheet, "<i style=\"background: #%06X\"></i>%d", DepthColour(depth),
                          depth);
  }
  sheet += "</p>\n<main>\n";
  for (const auto& [name, cells] : rows) {
    std::vector<std::string> line = {io::CsvText(name)};
    for (const std::string& cell : cells) line.push_back(io::CsvText(cell));
    table += io::CsvLine(line);
    sheet +=
        Figure(name, cells, std::filesystem::exists(out.path() / "overlays" / (name + ".jpg")));
  }
  return platform::Files{{kTable, table}, {kSheet, sheet + "</main>\n</html>\n"}};
}

}  // namespace symbench::reports
