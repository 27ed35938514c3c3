#include "benchmark/pix2per_table2.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/pix2per_paper.h"
#include "benchmark/wf1_findings.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"
#include "runner/predictions_folder.h"

namespace symbench {
namespace {

constexpr char kAuthorsMaps[] = "ResNet-50, authors' maps";
constexpr char kAuthorsMapsFolder[] = "pix2per-resnet50";

// Art, natural, all.
using Figures = std::array<double, 3>;
constexpr Figures kResNet50 = {0.228, 0.257, 0.242};
constexpr Figures kEquiSym = {0.282, 0.314, 0.298};

// Half of the last published digit.
constexpr double kTolerance = 0.0005;

struct PublishedRow {
  const char* detector;  // Ours of the same design.
  const char* label;
  const char* trained_on;
  Figures figures;
};

constexpr PublishedRow kPublished[] = {
    {"resnet50", "ResNet-50", "DENDI", kResNet50},
    {"pmcnet", "PMCNet", "LDRS", {0.235, 0.264, 0.250}},
    {"equisym", "EquiSym", "DENDI", kEquiSym},
};

std::vector<pb::Cell> Cells(const Evaluation& evaluation, const std::string& measure) {
  return SubsetCells(evaluation, measure, {"art", "natural"});
}

pb::Table& AddSubsetTable(pb::Experiment& findings, TableHead head) {
  head.columns = {"Art", "Natural", "All"};
  return AddTable(findings, head);
}

pb::Row& AddNotRunRow(pb::Table& table, std::string_view label, const Figures& figures,
                      std::string_view missing) {
  return AddRow(
      table, label,
      {NotRun(figures[0], missing), NotRun(figures[1], missing), NotRun(figures[2], missing)});
}

void AddPerson(pb::Table& table) {
  AddNotRunRow(table, "One participant", kOnePerson, kNoSingleBoxes).set_kind(pb::Row::HUMAN);
}

std::vector<pb::Cell> OfficialCells(const Evaluation& evaluation) {
  std::vector<pb::Cell> cells = Cells(evaluation, "wf1");
  const auto* const published =
      std::ranges::find(kPublished, evaluation.name(), &PublishedRow::detector);
  for (size_t i = 0; i < cells.size(); ++i) {
    if (published != std::end(kPublished)) {
      cells[i] = Comparable(cells[i], published->figures[i],
                            absl::StrCat("Our own slim weights, where the paper's were trained on ",
                                         published->trained_on, "."));
    } else if (evaluation.name() == kAuthorsMaps) {
      cells[i] = evaluation.dataset->size() == kPix2perImages
                     ? Checked(cells[i], kResNet50[i], kTolerance)
                     : Comparable(cells[i], kResNet50[i], "Only a part of the 400 images is here.");
    }
  }
  return cells;
}

void AddOfficialTable(pb::Experiment& findings, const std::vector<Evaluation>& evaluations) {
  pb::Table& table = AddSubsetTable(
      findings, {.name = "wf1",
                 .title = "Table 2: official WF1",
                 .caption = "The authors' protocol: true axes 10 px wide, no threshold, and a top "
                            "weight of 3 as in their program (the paper's text says 2)."});
  for (const Evaluation& evaluation : evaluations) {
    AddRow(table, evaluation.candidate.info, OfficialCells(evaluation));
  }
  for (const PublishedRow& row : kPublished) {
    const bool is_resnet = row.figures == kResNet50;
    if (FindEvaluation(evaluations, row.detector) ||
        (is_resnet && FindEvaluation(evaluations, kAuthorsMaps))) {
      continue;
    }
    AddNotRunRow(table, row.label, row.figures,
                 is_resnet ? absl::StrCat("The authors' maps are not in the data folder as ",
                                          kAuthorsMapsFolder, ".")
                           : "Neither the authors' weights nor their maps are here.");
  }
  AddPerson(table);
}

void AddCalibratedTables(pb::Experiment& findings, const std::vector<Evaluation>& evaluations) {
  pb::Table& calibrated = AddSubsetTable(
      findings, {.name = "wf1_calibrated",
                 .title = "Calibrated WF1",
                 .caption = "Each map is cut to 0 or 1, and each list of axes is cut and drawn at "
                            "a width, with the setting fitted without the scored fold."});
  pb::Table& segments = AddSubsetTable(
      findings, {.name = "wf1_segments",
                 .title = "WF1 of segments",
                 .caption = "Every detector's segments are drawn 10 px wide, as a person's are, so "
                            "this is the score to set beside the human level."});
  for (const Evaluation& evaluation : evaluations) {
    AddRow(calibrated, evaluation.candidate.info, Cells(evaluation, "wf1_calibrated"));
    AddRow(segments, evaluation.candidate.info, Cells(evaluation, "wf1_segments"));
  }
  AddPerson(calibrated);
  AddPerson(segments);
}

void AddClaims(pb::Experiment& findings, const std::vector<Evaluation>& evaluations) {
  if (const Evaluation* maps = FindEvaluation(evaluations, kAuthorsMaps)) {
    const auto reproduced = [](const pb::Cell& cell) {
      return cell.published().verdict() == pb::REPRODUCED;
    };
    AddClaim(findings, "The authors' ResNet-50 maps give the published row to its last digit.",
             std::ranges::all_of(OfficialCells(*maps), reproduced),
             Describe(Summary(*maps, "wf1")));
    const Estimate calibrated = Summary(*maps, "wf1_calibrated");
    AddClaim(findings, "A threshold alone lifts those maps above the published EquiSym (0.298).",
             calibrated.low > kEquiSym[2], Describe(calibrated));
  }
  const Estimate prior = Summary(*FindEvaluation(evaluations, "label_prior"), "wf1");
  AddClaim(findings,
           "A fixed mask that never looks at the picture is within 0.02 of the published "
           "ResNet-50 (0.242).",
           std::abs(prior.value - kResNet50[2]) < 0.02, Describe(prior));
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const DatasetPtr dataset, OpenPix2per(*bench.DataFolder("pix2per")));
  ASSIGN_OR_RETURN(
      std::vector<Evaluation> evaluations,
      bench.EvaluateAll(dataset, Wf1Metrics(), {.smoke_s = 2, .default_s = kPix2perBudgetS}));
  if (const auto folder = bench.DataFolder(kAuthorsMapsFolder)) {
    ASSIGN_OR_RETURN(Candidate maps, OpenPredictionsFolder(*folder, dataset->info()));
    maps.info.name = kAuthorsMaps;
    ASSIGN_OR_RETURN(Evaluation evaluation, bench.Evaluate(maps, dataset, Wf1Metrics()));
    evaluations.insert(evaluations.begin(), std::move(evaluation));
  }
  if (dataset->size() == kPix2perImages) {
    AddClaims(bench.findings(), evaluations);
  } else {
    bench.Note(absl::StrCat("The data folder holds ", dataset->size(),
                            " images and the published set 400, so no claim is checked."));
  }
  AddOfficialTable(bench.findings(), evaluations);
  AddCalibratedTables(bench.findings(), evaluations);
  AddWf1Comparison(bench.findings(), evaluations);
  return AddWf1Galleries(bench, evaluations);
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
          .run = Run};
}

}  // namespace symbench
