#include "reports/image_scores.h"

#include <algorithm>

#include <set>
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "io/csv.h"
#include "metrics/registry.h"

namespace symbench::reports {
namespace {

using Measures = std::vector<const pb::Evaluation::Measure*>;

// Spelt as the authors spell them, since scripts read the columns by name.
constexpr char kAuthorsHeader[] = "fileName,weighted precission,weighted recall,weighted r1\n";

std::string Rows(const std::vector<std::string>& names, const Measures& measures) {
  std::string text;
  for (int image = 0; image < std::ssize(names); ++image) {
    std::vector<std::string> cells = {io::CsvText(names[image])};
    for (const auto* measure : measures) cells.push_back(io::CsvNumber(measure->per_image(image)));
    text += io::CsvLine(cells);
  }
  return text;
}

}  // namespace

std::string ImageScoresCsv(const pb::Evaluation& evaluation) {
  std::vector<std::string> names;
  for (const auto& image : evaluation.images()) names.push_back(image.name());
  std::vector<std::string> header = {"image"};
  Measures measures;
  for (const auto& measure : evaluation.measures()) {
    header.push_back(measure.name());
    measures.push_back(&measure);
  }
  return io::CsvLine(header) + Rows(names, measures);
}

std::string Pix2perScorerCsv(const pb::Evaluation& evaluation,
                             const std::vector<std::string>& file_names) {
  Measures measures;
  std::vector<std::string> averages = {"AVERAGE"};
  for (const char* name : {"precision", "recall", "wf1"}) {
    measures.push_back(
        &*std::ranges::find(evaluation.measures(), name, &pb::Evaluation::Measure::name));
    averages.push_back(io::CsvNumber(measures.back()->summary().value()));
  }

  return kAuthorsHeader + Rows(file_names, measures) + io::CsvLine(averages);
}

bool IsImageScoresCsv(std::string_view content) {
  if (content.starts_with(kAuthorsHeader)) return true;
  if (!absl::ConsumePrefix(&content, "image,")) return false;
  std::set<std::string> measures;
  for (const metrics::MetricEntry& entry : metrics::AllMetrics()) {
    for (const metrics::Measure& measure : entry.make({})->Summarise({}).measures)
      measures.insert(measure.name);
  }
  const std::vector<std::string> columns =
      absl::StrSplit(content.substr(0, content.find('\n')), ',');
  return std::ranges::all_of(columns,
                             [&](const std::string& column) { return measures.contains(column); });
}

}  // namespace symbench::reports
