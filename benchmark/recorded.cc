#include "benchmark/recorded.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/statistics.h"
#include "core/status_macros.h"
#include "io/csv.h"

namespace symbench::benchmark {
namespace {

// The table of the one row that lists a record's inputs.
constexpr char kInputsTable[] = "optional inputs";
constexpr char kProcessorTable[] = "processor";

// Followed by a data set, the table of its per-image scores.
constexpr char kImagesTable[] = "images of ";

std::string PlaceText(const ScorePlace& place) { return absl::StrJoin(place, " / "); }

// A label may repeat, as when a detector meets two samples of one data set.
void AddNumbers(ScorePlace place, const std::vector<double>& numbers, ScoreSheet& sheet) {
  const std::string row = place[1];
  for (int copy = 2; sheet.contains(place); ++copy) place[1] = absl::StrCat(row, " (", copy, ")");
  std::vector<Range>& ranges = sheet[place];
  for (const double number : numbers) ranges.push_back({number, number});
}

void AddTableRow(const pb::Table& table, const pb::Row& row, ScoreSheet& sheet) {
  if (std::ranges::none_of(row.cells(), &pb::Cell::has_estimate))
    AddNumbers({table.name(), row.label(), ""}, {}, sheet);
  for (int i = 0; i < row.cells_size(); ++i) {
    if (!row.cells(i).has_estimate()) continue;
    const pb::Estimate& estimate = row.cells(i).estimate();
    AddNumbers({table.name(), row.label(), table.columns(i)},
               {estimate.has_value() ? estimate.value() : kUndefined,
                estimate.has_low() ? estimate.low() : kUndefined,
                estimate.has_high() ? estimate.high() : kUndefined, 1.0 * estimate.n()},
               sheet);
  }
}

// Such as "0.25", "0.25..0.250013" or "nan".
std::string RangeText(Range range) {
  if (std::isnan(range.min)) return "nan";
  const std::string min = absl::StrFormat("%.6g", range.min);
  const std::string max = absl::StrFormat("%.6g", range.max);
  return min == max ? min : absl::StrCat(min, "..", max);
}

std::string RangesText(const std::vector<Range>& ranges) {
  return absl::StrJoin(ranges, " ",
                       [](std::string* out, Range range) { out->append(RangeText(range)); });
}

bool HasSame(const ScoreSheet& sheet, const ScorePlace& place, const std::vector<Range>& numbers) {
  return sheet.contains(place) && RangesText(sheet.at(place)) == RangesText(numbers);
}

bool Within(double number, Range range) {
  if (std::isnan(number) || std::isnan(range.min))
    return std::isnan(number) && std::isnan(range.min);
  const double tolerance = kRecordTolerance * std::max(1.0, std::abs(range.min));
  return number >= range.min - tolerance && number <= range.max + tolerance;
}

bool IsExpected(const RecordedScore& score, const Inputs& present) {
  const auto is_present = [&](const std::string& input) { return present.contains(input); };
  return std::ranges::all_of(score.with, is_present) &&
         std::ranges::none_of(score.without, is_present);
}

size_t OneInTen(size_t count) { return (count + 9) / 10; }

bool IsUnstable(Range range) { return !Within(range.max, {range.min, range.min}); }

// Empty if they agree in all but `excused` numbers.
std::string Disagreement(const std::vector<Range>& found, const std::vector<Range>& recorded,
                         size_t excused) {
  if (found.size() != recorded.size())
    return absl::StrCat("has ", found.size(), " numbers; recorded ", recorded.size());
  std::vector<size_t> moved;
  for (size_t i = 0; i < found.size(); ++i) {
    if (!Within(found[i].min, recorded[i])) moved.push_back(i);
  }
  if (moved.size() <= excused) return "";
  return absl::StrCat("differs in ", moved.size(), " of ", found.size(), " numbers: number ",
                      moved[0] + 1, " is ", RangeText(found[moved[0]]), "; recorded ",
                      RangeText(recorded[moved[0]]));
}

}  // namespace

ScoreSheet SheetOf(const pb::Experiment& section) {
  ScoreSheet sheet;
  for (const pb::Evaluation& evaluation : section.evaluations()) {
    for (const pb::Evaluation::Measure& measure : evaluation.measures()) {
      AddNumbers({kImagesTable + evaluation.dataset(), evaluation.detector(), measure.name()},
                 {measure.per_image().begin(), measure.per_image().end()}, sheet);
    }
  }
  for (const pb::Table& table : section.tables()) {
    if (table.name().ends_with("time")) continue;
    for (const pb::Row& row : table.rows()) AddTableRow(table, row, sheet);
  }
  for (const pb::Finding& finding : section.findings()) {
    const pb::Estimate& effect = finding.effect();
    AddNumbers(
        {"findings", finding.statement(), ""},
        {1.0 * static_cast<int>(finding.outcome()), effect.value(), effect.low(), effect.high()},
        sheet);
  }
  for (const pb::Claim& claim : section.claims())
    AddNumbers({"claims", claim.statement(), ""}, {claim.holds() ? 1.0 : 0.0}, sheet);
  return sheet;
}

absl::Status Widen(const ScoreSheet& other, ScoreSheet& sheet) {
  if (!std::ranges::equal(std::views::keys(other), std::views::keys(sheet))) {
    return absl::FailedPreconditionError("two runs differ in their rows");
  }
  for (auto& [place, ranges] : sheet) {
    const std::vector<Range>& others = other.at(place);
    const auto undefined = [](Range range) { return std::isnan(range.min); };
    if (!std::ranges::equal(ranges, others, {}, undefined, undefined)) {
      return absl::FailedPreconditionError("two runs define other numbers at " + PlaceText(place));
    }
    for (size_t i = 0; i < ranges.size(); ++i) {
      ranges[i] = {std::min(ranges[i].min, others[i].min), std::max(ranges[i].max, others[i].max)};
    }
  }
  return absl::OkStatus();
}

std::set<Inputs> InputSetsToRecord(const Inputs& all) {
  std::set<Inputs> sets = {all, {}};
  for (const std::string& input : all) {
    Inputs others = all;
    others.erase(input);
    sets.insert(others);
  }
  return sets;
}

Record MakeRecord(const Inputs& all, const std::map<Inputs, ScoreSheet>& sheets) {
  Record record = {.inputs = all};
  for (const auto& [place, numbers] : sheets.at(all)) {
    Inputs with;
    for (const auto& [present, sheet] : sheets) {
      if (present.size() + 1 != all.size() || HasSame(sheet, place, numbers)) continue;
      std::ranges::set_difference(all, present, std::inserter(with, with.end()));
    }
    // No single input matters, and yet it changes when all are absent.
    if (with.empty() && !HasSame(sheets.at({}), place, numbers)) with = all;
    record.scores.push_back({place, numbers, with});
  }
  for (const auto& [place, numbers] : sheets.at({})) {
    if (!HasSame(sheets.at(all), place, numbers))
      record.scores.push_back({place, numbers, {}, all});
  }
  return record;
}

std::string RecordText(const Record& record) {
  std::string text = io::CsvLine({"table", "row", "column", "with", "without", "numbers"});
  text += io::CsvLine({kInputsTable, "", "", absl::StrJoin(record.inputs, " "), "", ""});
  text += io::CsvLine({kProcessorTable, io::CsvText(record.processor), "", "", "", ""});
  for (const auto& [place, numbers, with, without] : record.scores) {
    text += io::CsvLine({io::CsvText(place[0]), io::CsvText(place[1]), io::CsvText(place[2]),
                         absl::StrJoin(with, " "), absl::StrJoin(without, " "),
                         io::CsvText(RangesText(numbers))});
  }
  return text;
}

absl::StatusOr<Record> ReadRecord(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(
      const io::CsvTable table,
      io::CsvTable::Read(path, {"table", "row", "column", "with", "without", "numbers"}));
  Record record;
  for (int row = 0; row < table.rows(); ++row) {
    const auto words = [&](const char* column) {
      return absl::StrSplit(table.Text(row, column), ' ', absl::SkipEmpty());
    };
    RecordedScore score = {
        .place = {table.Text(row, "table"), table.Text(row, "row"), table.Text(row, "column")},
        .with = words("with"),
        .without = words("without")};
    for (const std::string_view word : words("numbers")) {
      const std::vector<std::string_view> ends = absl::StrSplit(word, "..");
      Range& range = score.numbers.emplace_back();
      if (!absl::SimpleAtod(ends.front(), &range.min) ||
          !absl::SimpleAtod(ends.back(), &range.max)) {
        return table.Error(row, absl::StrCat("'", word, "' is no number and no range"));
      }
    }
    if (score.place[0] == kInputsTable) {
      record.inputs = score.with;
    } else if (score.place[0] == kProcessorTable) {
      record.processor = score.place[1];
    } else {
      record.scores.push_back(std::move(score));
    }
  }
  return record;
}

std::vector<std::string> Departures(const ScoreSheet& sheet, const Record& record,
                                    const Inputs& present, std::string_view processor) {
  const bool other_model = processor != record.processor;
  std::vector<std::string> departures;
  std::vector<std::string> moved_cells;
  size_t cells = 0;
  ScoreSheet unrecorded = sheet;

  for (const RecordedScore& score : record.scores) {
    if (!IsExpected(score, present)) continue;
    const auto& [place, numbers, with, without] = score;
    if (unrecorded.erase(place) == 0) {
      departures.push_back(PlaceText(place) + " is missing");
      continue;
    }
    const std::vector<Range>& found = sheet.at(place);
    const bool is_cell = !place[0].starts_with(kImagesTable) && found.size() == numbers.size();
    if (other_model && is_cell && std::ranges::any_of(numbers, IsUnstable)) continue;
    cells += is_cell ? 1 : 0;
    const std::string fault =
        Disagreement(found, numbers, other_model && !is_cell ? OneInTen(numbers.size()) : 0);
    if (!fault.empty())
      (is_cell ? moved_cells : departures).push_back(absl::StrCat(PlaceText(place), " ", fault));
  }
  if (!other_model || moved_cells.size() > OneInTen(cells))
    std::ranges::copy(moved_cells, std::back_inserter(departures));
  if (present.empty() || present == record.inputs) {
    for (const auto& [place, numbers] : unrecorded)
      departures.push_back(PlaceText(place) + " is not recorded");
  }
  return departures;
}

std::vector<std::string> MissingDetectors(const pb::Experiment& section, const Record& record,
                                          const Inputs& present) {
  std::set<std::string> rows;
  for (const auto& [place, numbers] : SheetOf(section)) rows.insert(place[1]);
  std::vector<std::string> missing;
  for (const RecordedScore& score : record.scores) {
    if (score.place[0].starts_with(kImagesTable) && IsExpected(score, present) &&
        rows.insert(score.place[1]).second) {
      missing.push_back(score.place[1] + " is missing");
    }
  }
  return missing;
}

}  // namespace symbench::benchmark
