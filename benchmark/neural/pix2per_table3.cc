#include "benchmark/neural/pix2per_table3.h"

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/neural/mask_scores.h"
#include "benchmark/pix2per_paper.h"
#include "benchmark/wf1_findings.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"
#include "generators/digits/dataset.h"

namespace symbench {
namespace {

constexpr int kFold = 0;
constexpr uint64_t kDigitSeed = 2026;
constexpr char kSubstitute[] =
    "A U-Net an eighth as wide on smaller pictures, with our own loss and split.";

struct Arm {
  std::string label{};
  std::string weights{};                             // The recipe that made them.
  std::optional<std::array<double, 3>> published{};  // Art, natural, all.
  std::string scale = "raw";
};

// The places of the arms that are compared.
enum Place { kPretrained, kScratch, kBoth, kEqualSteps };

std::vector<Arm> Arms() {
  return {{"Pretrained only", "unet_pretrained", {{0.011, 0.026, 0.019}}},
          {"PIX2PER only", "unet_scratch", {{0.289, 0.311, 0.300}}},
          {"Pretrained, then fine-tuned", "unet", {{0.403, 0.430, 0.416}}},
          {"PIX2PER only, equal steps", "unet_equal_steps"},
          {"Pretrained only, each map scaled to 0..1", "unet_pretrained", std::nullopt, "min_max"}};
}

absl::StatusOr<Candidate> CandidateOf(const Arm& arm) {
  ASSIGN_OR_RETURN(
      Candidate candidate,
      MakeCandidate("unet", {.settings = {{"weights", arm.weights}, {"scale", arm.scale}}}));
  candidate.info.name = arm.label;
  return candidate;
}

// The arms in their order, and then the blind baselines.
absl::StatusOr<std::vector<Evaluation>> EvaluateArms(Workbench& bench, const DatasetPtr& whole) {
  std::vector<int> held_out;
  for (int i = 0; i < whole->size(); ++i) {
    if (whole->info().items[i].fold == kFold) held_out.push_back(i);
  }
  const DatasetPtr fold = Select(whole, held_out);
  std::vector<Evaluation> evaluations;
  for (const Arm& arm : Arms()) {
    ASSIGN_OR_RETURN(const Candidate candidate, CandidateOf(arm));
    ASSIGN_OR_RETURN(evaluations.emplace_back(), bench.Evaluate(candidate, fold, Wf1Metrics()));
  }
  for (const char* name : {"centre_line", "label_prior"}) {
    ASSIGN_OR_RETURN(const Candidate candidate, MakeCandidate(name, {.dataset = whole}));
    ASSIGN_OR_RETURN(evaluations.emplace_back(), bench.Evaluate(candidate, fold, Wf1Metrics()));
  }
  return evaluations;
}

void AddScores(pb::Experiment& findings, const std::vector<Evaluation>& evaluations) {
  pb::Table& table = AddTable(
      findings,
      {.name = "wf1",
       .title = "Table 3: WF1 on the held-out fold",
       .caption = "Official WF1 by subset, then the two calibrated scores on all. Each network's "
                  "threshold comes from its own validation images, which are digit scenes for the "
                  "pretrained one; a row without one has the default. One run each, so the "
                  "intervals cover the choice of images and not of the seed.",
       .row_heading = "Training",
       .columns = {"Art", "Natural", "All", "wf1_calibrated", "wf1_segments"}});
  const std::vector<Arm> arms = Arms();
  for (size_t i = 0; i < evaluations.size(); ++i) {
    std::vector<pb::Cell> cells = SubsetCells(evaluations[i], "wf1", {"art", "natural"});
    if (const auto published = i < arms.size() ? arms[i].published : std::nullopt) {
      for (size_t j = 0; j < cells.size(); ++j)
        cells[j] = Comparable(cells[j], (*published)[j], kSubstitute);
    }
    cells.push_back(EstimateCell(Summary(evaluations[i], "wf1_calibrated")));
    cells.push_back(EstimateCell(Summary(evaluations[i], "wf1_segments")));
    AddRow(table, evaluations[i].candidate.info, cells);
  }
  const char* missing = "The boxes of single participants are not published.";
  AddRow(table, "One participant, on all 400",
         {NotRun(0.388, missing), NotRun(0.397, missing), NotRun(0.392, missing), {}, {}})
      .set_kind(pb::Row::HUMAN);
}

void AddEffects(pb::Experiment& findings, const std::vector<Evaluation>& evaluations) {
  pb::Table& table = AddTable(
      findings, {.name = "effects",
                 .title = "What pretraining adds",
                 .caption = "Paired differences on the same images. Pretraining also adds steps, "
                            "which the second row holds equal.",
                 .row_heading = "Difference",
                 .columns = Wf1Metrics()});
  const auto add = [&](const char* label, Place first, Place second) -> pb::Row& {
    std::vector<pb::Cell> cells;
    for (const std::string& measure : Wf1Metrics()) {
      cells.push_back(
          EstimateCell(PairedDifference(evaluations[first], evaluations[second], measure)));
    }
    return AddRow(table, label, cells);
  };
  pb::Cell& gain = *add("Pretraining, as in the paper", kBoth, kScratch).mutable_cells(0);
  gain = Comparable(gain, 0.416 - 0.300, kSubstitute);
  add("Pretraining, at equal steps", kBoth, kEqualSteps);
  add("Twice the steps, without pretraining", kEqualSteps, kScratch);
}

void AddClaims(pb::Experiment& findings, const std::vector<Evaluation>& evaluations) {
  const Estimate tuning = PairedDifference(evaluations[kBoth], evaluations[kPretrained], "wf1");
  AddClaim(findings,
           "Digit scenes alone do not teach the axes that people see: fine-tuning adds over 0.2.",
           tuning.low > 0.2, Describe(tuning));
  const Estimate lead = PairedDifference(evaluations[kBoth], evaluations.back(), "wf1");
  AddClaim(findings, "The fine-tuned U-Net beats the blind label_prior.", lead.low > 0,
           "Lead " + Describe(lead));
}

absl::Status AddSyntheticScores(Workbench& bench) {
  ASSIGN_OR_RETURN(const DigitOptions options, DigitOptionsFrom(bench.settings().data_folder));
  ASSIGN_OR_RETURN(const DatasetPtr scenes,
                   MakeDigitDataset(options, kDigitSeed, bench.BySize(40, 200, 1000)));
  // The scores depend on the scenes' material, so each kind has its own rows.
  const std::string material =
      absl::StrCat(bench.DataFolder("mnist") ? "MNIST" : "drawn digits", " on ",
                   bench.DataFolder("textures") ? "textures" : "marbling");
  pb::Table& table = AddTable(
      bench.findings(),
      {.name = "synthetic",
       .title = "Unseen digit scenes",
       .caption = "The map cut at 0.5 against axes 2 px thick. Accuracy says little, as nearly "
                  "every pixel is background. The shipped weights learned from MNIST on textures.",
       .columns = {"Accuracy", "Dice"}});
  const std::unique_ptr<Metric> metric = MakeMaskScores();
  ASSIGN_OR_RETURN(const Candidate network, CandidateOf(Arms()[kPretrained]));
  ASSIGN_OR_RETURN(const Candidate blind, MakeCandidate("centre_line", {}));
  for (const Candidate& candidate : {network, blind}) {
    ASSIGN_OR_RETURN(const Evaluation evaluation,
                     bench.EvaluateWith(candidate, scenes, {metric.get()}));
    std::vector<pb::Cell> cells = {EstimateCell(Summary(evaluation, "accuracy"), 4),
                                   EstimateCell(Summary(evaluation, "dice"))};
    if (!candidate.info.blind) {
      cells = {Comparable(cells[0], 0.9916, kSubstitute),
               Comparable(cells[1], 0.82652, kSubstitute)};
    }
    AddRow(table, candidate.info, cells).mutable_label()->append(", " + material);
  }
  return absl::OkStatus();
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const DatasetPtr whole, OpenPix2per(*bench.DataFolder("pix2per")));
  ASSIGN_OR_RETURN(const std::vector<Evaluation> evaluations, EvaluateArms(bench, whole));
  AddScores(bench.findings(), evaluations);
  AddEffects(bench.findings(), evaluations);
  if (whole->size() == kPix2perImages) AddClaims(bench.findings(), evaluations);
  for (const Arm& arm : Arms()) {
    bench.Note(absl::StrCat("`./symbench train ", arm.weights, " --out DIR` remakes the weights ",
                            arm.weights, "."));
  }
  return AddSyntheticScores(bench);
}

}  // namespace

Experiment Pix2perTable3() {
  return {.name = "pix2per_table3",
          .title = "PIX2PER, Table 3: does synthetic pretraining help?",
          .summary =
              "A slim U-Net trained on digit scenes, on PIX2PER, and on both, scored on one "
              "held-out fold as in the paper, with a control for the extra steps that pretraining "
              "brings.",
          .citation = kPix2perCitation,
          .needs = {Pix2perNeed()},
          .run = Run};
}

}  // namespace symbench
