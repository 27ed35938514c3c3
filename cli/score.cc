// symbench score

#include <algorithm>
#include <cmath>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/comparison.h"
#include "benchmark/findings.h"
#include "cli/command.h"
#include "core/status_macros.h"
#include "io/file.h"
#include "metrics/registry.h"
#include "reports/image_scores.h"
#include "reports/tables.h"
#include "runner/catalogue.h"
#include "runner/evaluate.h"
#include "runner/predictions_folder.h"
#include "runner/provenance.h"

namespace symbench {
namespace {

struct Flags {
  std::string dataset{};
  std::string predictions{};
  std::vector<std::string> metrics{};
  MetricOptions options{};
  std::string csv{};
  std::string authors_csv{};
};

void Print(const Evaluation& evaluation) {
  std::vector<std::string> subsets = Subsets(evaluation.items());
  TableHead head{.title = absl::StrCat(evaluation.name(), " on ", evaluation.dataset->info().name,
                                       ", with 95 % intervals")};
  head.row_heading = "";
  subsets.emplace_back();
  for (const std::string& subset : subsets) {
    const auto n = subset.empty() ? std::ssize(evaluation.items())
                                  : std::ranges::count(evaluation.items(), subset, &Item::subset);
    head.columns.push_back(absl::StrCat(subset.empty() ? "all" : subset, " (n = ", n, ")"));
  }
  pb::Experiment findings;
  pb::Table& table = AddTable(findings, head);
  for (const Measure& measure : evaluation.measures) {
    const bool all_defined =
        std::ranges::none_of(measure.per_image, [](double v) { return std::isnan(v); });
    std::vector<pb::Cell> cells;
    for (const std::string& subset : subsets) {
      Estimate estimate = Summary(evaluation, measure.name, subset);
      if (all_defined || measure.pooled) estimate.n = 0;  // The heading has it.
      cells.push_back(EstimateCell(estimate));
    }
    AddRow(table, measure.name, cells);
  }
  std::cout << ToPlainText(table);
  for (const std::string& note : evaluation.notes) std::cout << note << "\n";
}

absl::Status WriteCsvFiles(const Flags& flags, const Evaluation& evaluation) {
  if (flags.csv.empty() && flags.authors_csv.empty()) return absl::OkStatus();
  const pb::Evaluation stored = ToProto(evaluation);
  if (!flags.csv.empty()) RETURN_IF_ERROR(WriteFile(flags.csv, ImageScoresCsv(stored)));
  if (flags.authors_csv.empty()) return absl::OkStatus();
  std::vector<std::string> file_names;
  for (const Item& item : evaluation.items()) {
    file_names.push_back(item.file_name.empty() ? item.name : item.file_name);
  }
  return WriteFile(flags.authors_csv, Pix2perScorerCsv(stored, file_names));
}

absl::Status Score(const Flags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const DatasetPtr dataset, OpenDataset(flags.dataset, shared.data_folder));
  std::vector<std::string> names = flags.metrics.empty() ? dataset->info().metrics : flags.metrics;
  if (!flags.authors_csv.empty()) names.emplace_back("wf1");
  ASSIGN_OR_RETURN(const MetricSet set, MetricSet::Make(names, flags.options));
  ASSIGN_OR_RETURN(const Candidate folder,
                   OpenPredictionsFolder(flags.predictions, dataset->info()));
  RETURN_IF_ERROR(CheckKinds(names, dataset->info(), folder.info));
  // No cache: scoring a file costs about as much as hashing it.
  ASSIGN_OR_RETURN(const Evaluation evaluation,
                   Evaluate(folder, dataset, set.metrics(), {.jobs = shared.work.jobs}));
  Print(evaluation);
  return WriteCsvFiles(flags, evaluation);
}

}  // namespace

Action DeclareScore(CLI::App& command) {
  auto flags = std::make_shared<Flags>();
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

}  // namespace symbench
