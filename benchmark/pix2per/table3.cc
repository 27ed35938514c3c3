
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "benchmark/findings.h"
#include "benchmark/pix2per/experiments.h"
#include "benchmark/pix2per/mask_scores.h"
#include "benchmark/pix2per/paper.h"
#include "benchmark/pix2per/wf1_tables.h"
#include "core/status_macros.h"
#include "datasets/pix2per.h"
#include "generators/digits/dataset.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr int kFold = 0;
constexpr uint64_t kDigitSeed = 2026;
constexpr char kSlimNetwork[] =
    "A U-Net an eighth as wide on smaller images, with our own loss and split.";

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

absl::StatusOr<runner::Method> MethodOf(const Context& context, const Arm& arm) {
  ASSIGN_OR_RETURN(
      runner::Method method,
      context.Make("unet", {.settings = {{"weights", arm.weights}, {"scale", arm.scale}}}));
  method.info.name = arm.label;
  return method;
}

// The arms in their order, and then the blind baselines.
absl::StatusOr<std::vector<runner::Evaluation>> EvaluateArms(Context& context,
                                                             const datasets::DatasetPtr& whole) {
  std::vector<int> held_out;
  for (int i = 0; i < whole->size(); ++i) {
    if (whole->info().items[i].fold == kFold) held_out.push_back(i);
  }
  const datasets::DatasetPtr fold = datasets::Select(whole, held_out);
  std::vector<runner::Evaluation> evaluations;
  for (const Arm& arm : Arms()) {
    ASSIGN_OR_RETURN(const runner::Method method, MethodOf(context, arm));
    ASSIGN_OR_RETURN(evaluations.emplace_back(),
                     context.Evaluate(method, fold, metrics::Wf1Metrics()));
  }
  for (const char* name : {"centre_line", "label_prior"}) {
    ASSIGN_OR_RETURN(const runner::Method method, context.Make(name, {.dataset = whole}));
    ASSIGN_OR_RETURN(evaluations.emplace_back(),
                     context.Evaluate(method, fold, metrics::Wf1Metrics()));
  }
  return evaluations;
}

void AddPretrainingScores(pb::Experiment& section,
                          const std::vector<runner::Evaluation>& evaluations) {
  pb::Table& table = runner::AddTable(
      section,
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
        cells[j] = runner::Comparable(cells[j], (*published)[j], kSlimNetwork);
    }
    cells.push_back(runner::EstimateCell(runner::Summary(evaluations[i], "wf1_calibrated")));
    cells.push_back(runner::EstimateCell(runner::Summary(evaluations[i], "wf1_segments")));
    runner::AddRow(table, evaluations[i].method.info, cells);
  }
  const char* missing = "The boxes of single participants are not published.";
  runner::AddRow(table, "One participant, on all 400",
                 {runner::NotRun(0.388, missing),
                  runner::NotRun(0.397, missing),
                  runner::NotRun(0.392, missing),
                  {},
                  {}})
      .set_kind(pb::Row::HUMAN);
}

void AddEffects(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations) {
  pb::Table& table = runner::AddTable(
      section, {.name = "effects",
                .title = "What pretraining adds",
                .caption = "Paired differences on the same images. Pretraining also adds steps, "
                           "which the second row holds equal.",
                .row_heading = "Difference",
                .columns = metrics::Wf1Metrics()});
  const auto add = [&](const char* label, Place first, Place second) {
    std::vector<pb::Cell> cells;
    for (const std::string& measure : metrics::Wf1Metrics()) {
      cells.push_back(runner::EstimateCell(
          runner::PairedDifference(evaluations[first], evaluations[second], measure)));
    }
    runner::AddRow(table, label, cells);
  };
  add("Pretraining, as in the paper", kBoth, kScratch);
  add("Pretraining, at equal steps", kBoth, kEqualSteps);
  add("Twice the steps, without pretraining", kEqualSteps, kScratch);
}

void AddPretrainingClaims(pb::Experiment& section,
                          const std::vector<runner::Evaluation>& evaluations) {
  const Estimate tuning =
      runner::PairedDifference(evaluations[kBoth], evaluations[kPretrained], "wf1");
  runner::AddClaim(
      section,
      "Digit scenes alone do not teach the axes that people see: fine-tuning adds over 0.2.",
      tuning.low > 0.2, runner::Describe(tuning));
  const Estimate lead = runner::PairedDifference(evaluations[kBoth], evaluations.back(), "wf1");
  runner::AddClaim(section, "The fine-tuned U-Net beats the blind label_prior.", lead.low > 0,
                   "Lead " + runner::Describe(lead));
}

// Gives the Dice score of the pretrained network.
absl::StatusOr<double> AddSyntheticScores(Context& context) {
  ASSIGN_OR_RETURN(const generators::DigitOptions options,
                   generators::DigitOptionsFrom(context.settings().data_folder));
  ASSIGN_OR_RETURN(
      const datasets::DatasetPtr scenes,
      generators::MakeDigitDataset(options, kDigitSeed, context.BySize(40, 200, 1000)));
  // The scores depend on the scenes' material, so each kind has its own rows.
  const std::string material =
      absl::StrCat(context.DataFolder("mnist") ? "MNIST" : "drawn digits", " on ",
                   context.DataFolder("textures") ? "textures" : "marbling");
  pb::Table& table = runner::AddTable(
      context.section(),
      {.name = "synthetic",
       .title = "Unseen digit scenes",
       .caption = "The map cut at 0.5 against axes 2 px thick. Accuracy says little, as nearly "
                  "every pixel is background. The shipped weights learned from MNIST on textures.",
       .columns = {"Accuracy", "Dice"}});
  const std::unique_ptr<metrics::Metric> metric = MakeMaskScores();
  ASSIGN_OR_RETURN(const runner::Method network, MethodOf(context, Arms()[kPretrained]));
  ASSIGN_OR_RETURN(const runner::Method blind, context.Make("centre_line", {}));
  double dice = 0;
  for (const runner::Method& method : {network, blind}) {
    ASSIGN_OR_RETURN(const runner::Evaluation evaluation,
                     context.EvaluateWith(method, scenes, {metric.get()}));
    std::vector<pb::Cell> cells = {runner::EstimateCell(runner::Summary(evaluation, "accuracy"), 4),
                                   runner::EstimateCell(runner::Summary(evaluation, "dice"))};
    if (!method.info.blind) {
      dice = cells[1].estimate().value();
      cells = {runner::Comparable(cells[0], 0.9916, kSlimNetwork),
               runner::Comparable(cells[1], 0.82652, kSlimNetwork)};
    }
    runner::AddRow(table, method.info, cells).mutable_label()->append(", " + material);
  }
  return dice;
}

void AddPretrainingFindings(pb::Experiment& section,
                            const std::vector<runner::Evaluation>& evaluations, double dice) {
  constexpr double kMinDice = 0.5;
  const std::string unfair = dice >= kMinDice
                                 ? ""
                                 : absl::StrFormat(
                                       "The pretrained network has not learned the digits: its "
                                       "Dice score is %.2f, against the paper's 0.83.",
                                       dice);
  const auto difference = [&](Place first, Place second) {
    return runner::PairedDifference(evaluations[first], evaluations[second], "wf1");
  };
  AddFinding(section, {.statement = "Synthetic pretraining adds about 0.116 WF1.",
                       .measure = "wf1 with pretraining less that without",
                       .effect = difference(kBoth, kScratch),
                       .published = 0.116,
                       .unfair = unfair});
  AddFinding(section, {.statement = "A network trained on digits alone transfers badly.",
                       .measure = "wf1 after training on PIX2PER less that after digits",
                       .effect = difference(kScratch, kPretrained),
                       .published = 0.281,
                       .unfair = unfair});
}

absl::Status RunPix2perTable3(Context& context) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr whole,
                   datasets::OpenPix2per(*context.DataFolder("pix2per")));
  ASSIGN_OR_RETURN(const std::vector<runner::Evaluation> evaluations, EvaluateArms(context, whole));
  AddPretrainingScores(context.section(), evaluations);
  AddEffects(context.section(), evaluations);
  if (whole->size() == datasets::kPix2perImages)
    AddPretrainingClaims(context.section(), evaluations);
  for (const Arm& arm : Arms()) {
    context.Note(absl::StrCat("`./symbench train ", arm.weights, " --out DIR` remakes the weights ",
                              arm.weights, "."));
  }
  ASSIGN_OR_RETURN(const double dice, AddSyntheticScores(context));
  AddPretrainingFindings(context.section(), evaluations, dice);
  return absl::OkStatus();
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
          .run = RunPix2perTable3};
}

}  // namespace symbench::benchmark
