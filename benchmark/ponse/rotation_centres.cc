
#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/ponse/curves.h"
#include "benchmark/ponse/experiments.h"
#include "benchmark/ponse/paper.h"
#include "core/status_macros.h"
#include "generators/ornaments/dataset.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr char kRecursive[] = "recursive_wavelet";
constexpr char kRecall[] = "recall_centres";

// The blind baseline: the middle of the image.
class Middle : public Detector {
  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    return Prediction{.centres = {{Frame(query.size).br() / 2}}};
  }
};

// The paper's two methods, which the default mode of recursive_wavelet goes beyond.
absl::StatusOr<std::vector<runner::Method>> FurtherMethods(Context& context) {
  std::vector<runner::Method> methods;
  if (std::ranges::count(context.Detectors(), kRecursive, &DetectorInfo::name) > 0) {
    for (const char* rotation : {"forest", "rule"}) {
      ASSIGN_OR_RETURN(runner::Method method,
                       runner::MakeMethod(kRecursive, {.settings = {{"mode", "faithful"},
                                                                    {"rotation", rotation}}}));
      absl::StrAppend(&method.info.name, ", faithful ", rotation);
      methods.push_back(std::move(method));
    }
  }
  methods.push_back({{.name = "middle of the image", .reads_pixels = false, .blind = true},
                     "v1",
                     std::make_shared<Middle>(),
                     1});
  return methods;
}

absl::StatusOr<std::vector<runner::Evaluation>> EvaluateEvery(Context& context,
                                                              const datasets::DatasetPtr& dataset) {
  const std::vector<std::string> metrics = {"centres", "centres_wide"};
  ASSIGN_OR_RETURN(std::vector<runner::Evaluation> evaluations,
                   context.EvaluateAll(dataset, metrics, {.smoke_s = 6.5, .default_s = 30}));
  ASSIGN_OR_RETURN(const std::vector<runner::Method> further, FurtherMethods(context));
  for (const runner::Method& method : further) {
    ASSIGN_OR_RETURN(evaluations.emplace_back(), context.Evaluate(method, dataset, metrics));
  }
  return evaluations;
}

// Each column is a measure and a subset; an empty subset means all images.
void AddCentreScores(pb::Experiment& section, const runner::TableHead& head,
                     const std::vector<runner::Evaluation>& evaluations,
                     const std::vector<std::pair<std::string, std::string>>& columns) {
  pb::Table& table = runner::AddTable(section, head);
  for (const runner::Evaluation& evaluation : evaluations) {
    std::vector<pb::Cell> cells;
    cells.reserve(columns.size());
    for (const auto& [measure, subset] : columns)
      cells.push_back(runner::EstimateCell(runner::Summary(evaluation, measure, subset)));
    runner::AddRow(table, evaluation.method.info, cells);
  }
}

absl::StatusOr<std::vector<runner::Evaluation>> AddCentreSet(
    Context& context, const generators::OrnamentSetOptions& options, int count,
    const std::string& title) {
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset, generators::OrnamentScenes(options, count));
  ASSIGN_OR_RETURN(std::vector<runner::Evaluation> evaluations, EvaluateEvery(context, dataset));
  const std::string& name = dataset->info().name;
  AddCentreScores(
      context.section(),
      {.name = name,
       .title = title,
       .caption = "Up to ten centres an image, right within 2.5 % of its shorter side (wide: 5 %). "
                  "Images without a centre are included. Max-F1 has one threshold on the raw "
                  "scores. Radius and order are the shares right among the hits that state them.",
       .columns = {"Precision", "Recall", "Max-F1", "Max-F1, wide", "Radius", "Order"}},
      evaluations,
      {{"precision_centres", ""},
       {kRecall, ""},
       {"max_f1_raw_centres", ""},
       {"max_f1_raw_centres_wide", ""},
       {"radius_centres", ""},
       {"order_centres", ""}});

  runner::TableHead head{.name = name + "_by_kind",
                         .title = title + ": recall by kind",
                         .caption = "n counts the images of each kind."};
  std::vector<std::pair<std::string, std::string>> columns;
  for (const generators::OrnamentKind kind : options.kinds) {
    if (kind == generators::OrnamentKind::kCrossing || kind == generators::OrnamentKind::kNone)
      continue;
    columns.emplace_back(
        kRecall, head.columns.emplace_back(generators::kOrnamentKindNames[static_cast<int>(kind)]));
  }
  AddCentreScores(context.section(), head, evaluations, columns);
  AddPrecisionRecall(context.section(), name + "_curves", title + ": precision and recall",
                     evaluations, "pr_raw_centres", "max_f1_raw_centres");
  return evaluations;
}

absl::Status AddPhotoRosettes(Context& context, const std::filesystem::path& photos) {
  ASSIGN_OR_RETURN(
      const std::vector<runner::Evaluation> evaluations,
      AddCentreSet(context,
                   {{generators::OrnamentKind::kDihedral, generators::OrnamentKind::kCyclic,
                     generators::OrnamentKind::kNone},
                    photos,
                    kOrnamentSeed},
                   context.BySize(15, 60, 210), "Rosettes cut from photographs"));
  context.Note(
      "A photograph may hold a round object of its own, which then counts as a false alarm.");
  if (runner::FindEvaluation(evaluations, kRecursive) == nullptr) return absl::OkStatus();
  const runner::Evaluation& best =
      *std::ranges::max_element(evaluations, {}, [](const runner::Evaluation& evaluation) {
        return std::max(0.0, runner::Summary(evaluation, kRecall).value);
      });
  const Estimate recall = runner::Summary(best, kRecall);
  runner::AddClaim(context.section(),
                   "The best detector finds 90 % of the centres of rosettes cut from photographs.",
                   recall.value >= 0.9, absl::StrCat(best.name(), ": ", runner::Describe(recall)));
  return absl::OkStatus();
}

absl::Status RunRotationCentres(Context& context) {
  ASSIGN_OR_RETURN(const std::vector<runner::Evaluation> evaluations,
                   AddCentreSet(context, {.seed = kOrnamentSeed}, context.BySize(14, 70, 210),
                                "Painted ornaments"));
  const std::string forest = absl::StrCat(kRecursive, ", faithful forest");
  const std::string note = "On painted ornaments, with a forest that we trained for mode=faithful.";
  AddOrdering(context.section(), evaluations, forest, absl::StrCat(kRecursive, ", faithful rule"),
              "max_f1_raw_centres",
              {.statement = "The forest finds centres better than the rule.", .note = note});
  AddOrdering(context.section(), evaluations, forest, "loy", "precision_centres",
              {.statement = "The forest gives fewer false centres than Loy.", .note = note});
  if (const runner::Evaluation* checked = runner::FindEvaluation(evaluations, kRecursive)) {
    const Estimate precision = runner::Summary(*checked, "precision_centres");
    runner::AddClaim(context.section(),
                     "Nine in ten of the centres that recursive_wavelet reports are true.",
                     precision.value >= 0.9, runner::Describe(precision));
  }
  if (const auto photos = context.DataFolder("photos")) return AddPhotoRosettes(context, *photos);
  context.Note("Put any photographs in photos/ in the data folder to add rosettes cut from them.");
  return absl::OkStatus();
}

}  // namespace

Experiment RotationCentresExperiment() {
  return {.name = "rotation_centres",
          .title = "Centres of rotation in whole images",
          .summary =
              "Ponse et al. score pairs of axes. This scores the centres that a user is given, in "
              "generated rosettes, friezes and wallpapers, and in images that have none.",
          .run = RunRotationCentres};
}

}  // namespace symbench::benchmark
