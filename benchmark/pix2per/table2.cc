
#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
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

std::string AuthorsWeightsLabel(const PublishedWf1Row& row) {
  return absl::StrCat(row.label, ", authors' weights");
}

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

// The authors' maps and weights must give the published figures. Ours only stand beside them.
std::vector<pb::Cell> OfficialCells(const runner::Evaluation& evaluation) {
  std::vector<pb::Cell> cells = Wf1Cells(evaluation, "wf1");
  const std::string& name = evaluation.name();
  for (const PublishedWf1Row& row : kPublishedWf1) {
    const bool authors =
        name == AuthorsWeightsLabel(row) || (name == kAuthorsMaps && row.figures == kResNet50);
    for (size_t i = 0; i < cells.size(); ++i) {
      if (name == row.detector) {
        cells[i] = runner::Comparable(
            cells[i], row.figures[i],
            absl::StrCat("Our own weights, trained on PIX2PER, where the paper's were trained on ",
                         row.trained_on, "."));
      } else if (authors && evaluation.dataset->size() == datasets::kPix2perImages) {
        cells[i] = runner::Checked(cells[i], row.figures[i], kWf1Tolerance);
      } else if (authors) {
        cells[i] =
            runner::Comparable(cells[i], row.figures[i], "Only a part of the 400 images is here.");
      }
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
        runner::FindEvaluation(evaluations, AuthorsWeightsLabel(row)) ||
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

// A blind mask too scores more on the photographs, whose labels are more central.
FindingTest PhotographsAgainstArt(const std::vector<runner::Evaluation>& evaluations) {
  FindingTest test = {.statement = "A network scores higher on photographs than on art."};
  const runner::Evaluation* network = runner::FindEvaluation(evaluations, kAuthorsMaps);
  if (network == nullptr) network = runner::FindEvaluation(evaluations, "unet");
  if (network == nullptr) {
    test.unfair = "This run has neither the authors' maps nor unet.";
    return test;
  }
  const auto lead_on = [&](std::string_view subset) {
    return runner::PairedDifference(*network, *runner::FindEvaluation(evaluations, "label_prior"),
                                    "wf1", subset);
  };
  test.measure =
      absl::StrCat("The gap in wf1 of ", network->name(), ", less that of the blind label_prior");
  test.effect = UnpairedDifference(lead_on("natural"), lead_on("art"));
  return test;
}

// By the authors' own weights if both are here. Otherwise by ours, with `unfair` if those cannot
// serve.
void AddNetworkOrdering(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations,
                        const PublishedWf1Row& first, const PublishedWf1Row& second,
                        const std::string& unfair) {
  FindingTest test = {.statement = absl::StrCat(first.label, " beats ", second.label, ".")};
  if (runner::FindEvaluation(evaluations, AuthorsWeightsLabel(first)) &&
      runner::FindEvaluation(evaluations, AuthorsWeightsLabel(second))) {
    AddOrdering(section, evaluations, AuthorsWeightsLabel(first), AuthorsWeightsLabel(second),
                "wf1", test);
    return;
  }
  test.unfair = unfair;
  test.note =
      "These are our weights, trained on PIX2PER at equal budgets. The paper's never saw PIX2PER, "
      "so this is another question than the paper's.";
  AddOrdering(section, evaluations, first.detector, second.detector, "wf1", test);
}

void AddWf1Findings(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations) {
  const auto& [resnet50, pmcnet, equisym] = kPublishedWf1;
  AddNetworkOrdering(
      section, evaluations, equisym, pmcnet,
      "Our equisym is a slim network from random weights, and our pmcnet stands on ImageNet's.");
  AddNetworkOrdering(section, evaluations, pmcnet, resnet50, "");
  AddFinding(section, PhotographsAgainstArt(evaluations));
  AddFinding(section, {.statement = "One person beats the three published networks.",
                       .unfair = datasets::kNoSingleBoxes});
}

// The rows of those checkpoints that the data folder has.
absl::Status EvaluateAuthorsWeights(Context& context, const datasets::DatasetPtr& dataset,
                                    std::vector<runner::Evaluation>& evaluations) {
  for (const PublishedWf1Row& row : kPublishedWf1) {
    const std::filesystem::path path =
        context.settings().data_folder / "checkpoints" / absl::StrCat(row.detector, ".pt");
    if (!std::filesystem::is_regular_file(path)) continue;
    ASSIGN_OR_RETURN(runner::Method method,
                     runner::MakeMethod(row.detector, {.settings = {{"weights", path}},
                                                       .device = context.settings().work.device}));
    method.info.name = AuthorsWeightsLabel(row);
    ASSIGN_OR_RETURN(evaluations.emplace_back(),
                     context.Evaluate(method, dataset, metrics::Wf1Metrics()));
  }
  return absl::OkStatus();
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
  if (context.settings().size != Size::kSmoke)
    RETURN_IF_ERROR(EvaluateAuthorsWeights(context, dataset, evaluations));
  if (dataset->size() == datasets::kPix2perImages) {
    AddWf1Claims(context.section(), evaluations);
  } else {
    context.Note(absl::StrCat("The data folder holds ", dataset->size(),
                              " images and the published set 400, so no claim is checked."));
  }
  AddWf1Findings(context.section(), evaluations);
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
