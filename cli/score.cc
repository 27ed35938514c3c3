// symbench score

#include <algorithm>
#include <cmath>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "api/score.h"
#include "cli/command.h"
#include "core/status_macros.h"
#include "metrics/registry.h"
#include "platform/file.h"
#include "platform/output_folder.h"
#include "reports/image_scores.h"
#include "reports/tables.h"
#include "runner/provenance.h"
#include "runner/result_builders.h"

namespace symbench::cli {
namespace {

struct ScoreFlags {
  std::string dataset{};
  std::string predictions{};
  std::vector<std::string> metrics{};
  metrics::MetricOptions options{};
  std::string csv{};
  std::string authors_csv{};
};

void PrintScores(const runner::Evaluation& evaluation) {
  std::vector<std::string> subsets = runner::Subsets(evaluation.items());
  runner::TableHead head{.title = absl::StrCat(evaluation.name(), " on ",
                                               evaluation.dataset->info().name,
                                               ", with 95 % intervals")};
  head.row_heading = "";
  subsets.emplace_back();
  for (const std::string& subset : subsets) {
    const auto n = subset.empty()
                       ? std::ssize(evaluation.items())
                       : std::ranges::count(evaluation.items(), subset, &datasets::Item::subset);
    head.columns.push_back(absl::StrCat(subset.empty() ? "all" : subset, " (n = ", n, ")"));
  }
  pb::Experiment section;
  pb::Table& table = runner::AddTable(section, head);
  for (const metrics::Measure& measure : evaluation.measures) {
    const bool all_defined =
        std::ranges::none_of(measure.per_image, [](double v) { return std::isnan(v); });
    std::vector<pb::Cell> cells;
    for (const std::string& subset : subsets) {
      Estimate estimate = runner::Summary(evaluation, measure.name, subset);
      if (all_defined || measure.pooled) estimate.n = 0;  // The heading has it.
      cells.push_back(runner::EstimateCell(estimate));
    }
    runner::AddRow(table, measure.name, cells);
  }
  std::cout << reports::ToPlainText(table);
  for (const std::string& note : evaluation.notes) std::cout << note << "\n";
}

absl::Status WriteCsvFiles(const ScoreFlags& flags, const runner::Evaluation& evaluation) {
  if (flags.csv.empty() && flags.authors_csv.empty()) return absl::OkStatus();
  const pb::Evaluation stored = runner::ToProto(evaluation);
  if (!flags.csv.empty())
    RETURN_IF_ERROR(platform::WriteFile(flags.csv, reports::ImageScoresCsv(stored)));
  if (flags.authors_csv.empty()) return absl::OkStatus();
  std::vector<std::string> file_names;
  for (const datasets::Item& item : evaluation.items()) {
    file_names.push_back(item.path.empty() ? item.name : item.path.filename().string());
  }
  return platform::WriteFile(flags.authors_csv, reports::Pix2perScorerCsv(stored, file_names));
}

absl::Status Score(const ScoreFlags& flags, const Shared& shared) {
  for (const std::string& file : {flags.csv, flags.authors_csv})
    RETURN_IF_ERROR(platform::CheckOutputFile(file, reports::IsImageScoresCsv));
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset, api::OpenDataset(flags.dataset, shared));
  api::ScoreOptions options = {flags.metrics.empty() ? dataset->info().metrics : flags.metrics,
                               flags.options};
  if (!flags.authors_csv.empty()) options.metrics.emplace_back("wf1");
  ASSIGN_OR_RETURN(const runner::Evaluation evaluation,
                   api::Score(dataset, std::filesystem::path(flags.predictions), options, shared));
  PrintScores(evaluation);
  return WriteCsvFiles(flags, evaluation);
}

}  // namespace

Action DeclareScore(CLI::App& command) {
  auto flags = std::make_shared<ScoreFlags>();
  // The second and third names of an option are those of PIX2PER's scorer.
  command.allow_non_standard_option_names();
  command.add_option("--dataset,-dd,--dataset_dir", flags->dataset, "A data set's name or folder")
      ->required();
  command
      .add_option("--predictions,-pd,--prediction_dir", flags->predictions,
                  "The predictions folder")
      ->required();
  command
      .add_option("--metrics", flags->metrics, "Separated by commas; the data set's own by default")
      ->delimiter(',');
  command
      .add_option("--thickness,-st,--segment_thickness", flags->options.wf1.thickness_px,
                  "WF1: the width of a true axis in pixels")
      ->capture_default_str();
  command
      .add_option("--top-weight", flags->options.wf1.top_weight,
                  "WF1: M, the weight of an axis with 50 votes")
      ->capture_default_str();
  command.add_option("--csv", flags->csv, "Write each image's scores to this file");
  command.add_option("--authors-csv,-o,--output_dir", flags->authors_csv,
                     "Write them to this file as PIX2PER's scorer does");
  return [flags](const Shared& shared) { return Score(*flags, shared); };
}

}  // namespace symbench::cli
