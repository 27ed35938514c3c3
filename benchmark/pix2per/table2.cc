
#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "benchmark/pix2per/experiments.h"
#include "benchmark/pix2per/paper.h"
#include "benchmark/pix2per/wf1_tables.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"
#include "runner/predictions_folder.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr char kAuthorsMaps[] = "ResNet-50, authors' maps";
constexpr char kAuthorsMapsFolder[] = "pix2per-resnet50";

// Art, natural, all.
using Figures = std::array<double, 3>;
constexpr Figures kResNet50 = {0.228, 0.257, 0.242};
constexpr Figures kEquiSym = {0.282, 0.314, 0.298};

// Half of the last published digit.
constexpr double kWf1Tolerance = 0.0005;

struct PublishedWf1Row {
  const char* detector;  // Ours of the same design.
  const char* label;
  const char* trained_on;
  Figures figures;
};

constexpr PublishedWf1Row kPublishedWf1[] = {
    {"resnet50", "ResNet-50", "DENDI", kResNet50},
    {"pmcnet", "PMCNet", "LDRS", {0.235, 0.264, 0.250}},
    {"equisym", "EquiSym", "DENDI", kEquiSym},
};

std::vector<pb::Cell> Wf1Cells(const runner::Evaluation& evaluation, const std::string& measure) {
  return SubsetCells(evaluation, measure, {"art", "natural"});
}

pb::Table& AddSubsetTable(pb::Experiment& section, runner::TableHead head) {
  head.columns = {"Art", "Natural", "All"};
  return runner::AddTable(section, head);
}

pb::Row& AddNotRunRow(pb::Table& table, std::string_view label, const Figures& figures,
                      std::string_view missing) {
  return runner::AddRow(table, label,
                        {runner::NotRun(figures[0], missing), runner::NotRun(figures[1], missing),
                         runner::NotRun(figures[2], missing)});
}

void AddPerson(pb::Table& table) {
  AddNotRunRow(table, "One participant", datasets::kOnePerson, datasets::kNoSingleBoxes)
      .set_kind(pb::Row::HUMAN);
}

std::vector<pb::Cell> OfficialCells(const runner::Evaluation& evaluation) {
  std::vector<pb::Cell> cells = Wf1Cells(evaluation, "wf1");
  const auto* const published =
      std::ranges::find(kPublishedWf1, evaluation.name(), &PublishedWf1Row::detector);
  for (size_t i = 0; i < cells.size(); ++i) {
    if (published != std::end(kPublishedWf1)) {
      cells[i] = runner::Comparable(
          cells[i], published->figures[i],
          absl::StrCat("Our own slim weights, where the paper's were trained on ",
                       published->trained_on, "."));
    } else if (evaluation.name() == kAuthorsMaps) {
      cells[i] = evaluation.dataset->size() == datasets::kPix2perImages
                     ? runner::Checked(cells[i], kResNet50[i], kWf1Tolerance)
                     : runner::Comparable(cells[i], kResNet50[i],
                                          "Only a part of the 400 images is here.");
    }
  }
  return cells;
}

void AddOfficialTable(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations) {
  pb::Table& table = AddSubsetTable(
      section, {.name = "wf1",
                .title = "Table 2: official WF1",
                .caption = "The authors' protocol: true axes 10 px wide, no threshold, and a top "
                           "weight of 3 as in their program (the paper's text says 2)."});
  for (const runner::Evaluation& evaluation : evaluations) {
    runner::AddRow(table, evaluation.method.info, OfficialCells(evaluation));
  }
  for (const PublishedWf1Row& row : kPublishedWf1) {
    const bool is_resnet = row.figures == kResNet50;
    if (runner::FindEvaluation(evaluations, row.detector) ||
        (is_resnet && runner::FindEvaluation(evaluations, kAuthorsMaps))) {
      continue;
    }
    AddNotRunRow(table, row.label, row.figures,
                 is_resnet ? absl::StrCat("The authors' maps are not in the data folder as ",
                                          kAuthorsMapsFolder, ".")
                           : "Neither the authors' weights nor their maps are here.");
  }
  AddPerson(table);
}

void AddCalibratedTables(pb::Experiment& section,
                         const std::vector<runner::Evaluation>& evaluations) {
  pb::Table& calibrated = AddSubsetTable(
      section, {.name = "wf1_calibrated",
                .title = "Calibrated WF1",
                .caption = "Each map is cut to 0 or 1, and each list of axes is cut and drawn at "
                           "a width, with the setting fitted without the scored fold."});
  pb::Table& segments = AddSubsetTable(
      section, {.name = "wf1_segments",
                .title = "WF1 of segments",
                .caption = "Every detector's segments are drawn 10 px wide, as a person's are, so "
                           "this is the score to set beside the human level."});
  for (const runner::Evaluation& evaluation : evaluations) {
    runner::AddRow(calibrated, evaluation.method.info, Wf1Cells(evaluation, "wf1_calibrated"));
    runner::AddRow(segments, evaluation.method.info, Wf1Cells(evaluation, "wf1_segments"));
  }
  AddPerson(calibrated);
  AddPerson(segments);
}

void AddWf1Claims(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations) {
  if (const runner::Evaluation* maps = runner::FindEvaluation(evaluations, kAuthorsMaps)) {
    const auto reproduced = [](const pb::Cell& cell) {
      return cell.published().verdict() == pb::REPRODUCED;
    };
    runner::AddClaim(section,
                     "The authors' ResNet-50 maps give the published row to its last digit.",
                     std::ranges::all_of(OfficialCells(*maps), reproduced),
                     runner::Describe(runner::Summary(*maps, "wf1")));
    const Estimate calibrated = runner::Summary(*maps, "wf1_calibrated");
    runner::AddClaim(section,
                     "A threshold alone lifts those maps above the published EquiSym (0.298).",
                     calibrated.low > kEquiSym[2], runner::Describe(calibrated));
  }
  const Estimate prior =
      runner::Summary(*runner::FindEvaluation(evaluations, "label_prior"), "wf1");
  runner::AddClaim(section,
                   "A fixed mask that never looks at the image is within 0.02 of the published "
                   "ResNet-50 (0.242).",
                   std::abs(prior.value - kResNet50[2]) < 0.02, runner::Describe(prior));
}

absl::Status RunPix2perTable2(Context& context) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset,
                   datasets::OpenPix2per(*context.DataFolder("pix2per")));
  ASSIGN_OR_RETURN(std::vector<runner::Evaluation> evaluations,
                   context.EvaluateAll(dataset, metrics::Wf1Metrics(),
                                       {.smoke_s = 2, .default_s = kPix2perBudgetS}));
  if (const auto folder = context.DataFolder(kAuthorsMapsFolder)) {
    ASSIGN_OR_RETURN(runner::Method maps, runner::OpenPredictionsFolder(*folder, dataset->info()));
    maps.info.name = kAuthorsMaps;
    ASSIGN_OR_RETURN(runner::Evaluation evaluation,
                     context.Evaluate(maps, dataset, metrics::Wf1Metrics()));
    evaluations.insert(evaluations.begin(), std::move(evaluation));
  }
  if (dataset->size() == datasets::kPix2perImages) {
    AddWf1Claims(context.section(), evaluations);
  } else {
    context.Note(absl::StrCat("The data folder holds ", dataset->size(),
                              " images and the published set 400, so no claim is checked."));
  }
  AddOfficialTable(context.section(), evaluations);
  AddCalibratedTables(context.section(), evaluations);
  AddWf1Comparison(context.section(), evaluations);
  return AddWf1Galleries(context, evaluations);
}

}  // namespace

Experiment Pix2perTable2() {
  return {.name = "pix2per_table2",
          .title = "PIX2PER, Table 2: agreement with the axes that people see",
          .summary =
              "Every detector on 200 paintings and 200 photographs labelled by 901 "
              "participants, by the official score and by two that are harder to game.",
          .citation = kPix2perCitation,
          .needs = {Pix2perNeed()},
          .run = RunPix2perTable2};
}

}  // namespace symbench::benchmark
