
#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/seo/experiments.h"
#include "core/status_macros.h"
#include "datasets/layouts.h"
#include "generators/mirrored_scenes.h"
#include "generators/ornaments/dataset.h"
#include "learning/split.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr uint64_t kHeatmapSeed = 2026;
constexpr Budget kBudget = {.smoke_s = 1, .default_s = 20};

std::vector<std::string> AxisMetrics() { return {"dilation_f1", "thinning_f1"}; }
std::vector<std::string> CentreMetrics() { return {"centre_dilation_f1"}; }

struct HeatmapPart {
  std::string name{};
  std::string title{};
  std::vector<std::string> metrics{};
};

void AddHeatmapCurves(pb::Experiment& section, const HeatmapPart& part,
                      const std::vector<runner::Evaluation>& evaluations) {
  for (const std::string& metric : part.metrics) {
    pb::Figure& figure =
        runner::AddFigure(section, {.name = part.name + "_" + metric,
                                    .title = part.title + ": the curves of " + metric,
                                    .caption = "One point for each of 100 thresholds.",
                                    .x_label = "Recall",
                                    .y_label = "Precision"});
    for (const runner::Evaluation& evaluation : evaluations) {
      runner::AddSeries(
          figure, evaluation.name(),
          std::ranges::find(evaluation.curves, metric, &metrics::Curve::name)->points);
    }
  }
}

absl::StatusOr<std::vector<runner::Evaluation>> RunPart(Context& context, const HeatmapPart& part,
                                                        const datasets::DatasetPtr& dataset) {
  ASSIGN_OR_RETURN(std::vector<runner::Evaluation> evaluations,
                   context.EvaluateAll(dataset, part.metrics, kBudget));
  pb::Table& table = runner::AddTable(
      context.section(),
      {.name = part.name,
       .title = part.title,
       .caption = "Counts are summed over the images, at the one threshold that is best on them, "
                  "as the papers do. Scores of different protocols cannot be compared.",
       .columns = part.metrics});
  for (const runner::Evaluation& evaluation : evaluations) {
    std::vector<pb::Cell> cells;
    cells.reserve(part.metrics.size());
    for (const std::string& metric : part.metrics)
      cells.push_back(runner::EstimateCell(runner::Summary(evaluation, metric)));
    runner::AddRow(table, evaluation.method.info, cells);
  }
  AddHeatmapCurves(context.section(), part, evaluations);
  return evaluations;
}

void AddLeadClaim(pb::Experiment& section, const std::vector<runner::Evaluation>& evaluations) {
  const runner::Evaluation* loy = runner::FindEvaluation(evaluations, "loy");
  if (loy == nullptr) return;
  for (const std::string& metric : AxisMetrics()) {
    const Estimate lead =
        runner::PairedDifference(*loy, *runner::FindEvaluation(evaluations, "label_prior"), metric);
    runner::AddClaim(section,
                     "On exact symmetry, loy beats the blind label_prior in " + metric + ".",
                     lead.low > 0, "Lead " + runner::Describe(lead));
  }
}

absl::Status RunGenerated(Context& context) {
  const int count = context.BySize(14, 42, 350);
  ASSIGN_OR_RETURN(const datasets::DatasetPtr scenes,
                   generators::MirroredScenes({.seed = kHeatmapSeed}, count));
  ASSIGN_OR_RETURN(
      const std::vector<runner::Evaluation> evaluations,
      RunPart(context, {"mirrored_scenes", "Axes in mirrored scenes", AxisMetrics()}, scenes));
  AddLeadClaim(context.section(), evaluations);
  ASSIGN_OR_RETURN(const datasets::DatasetPtr ornaments,
                   generators::OrnamentScenes({.seed = kHeatmapSeed}, count));
  return RunPart(context, {"ornament_scenes", "Centres in ornament scenes", CentreMetrics()},
                 ornaments)
      .status();
}

// The authors' test images, or all if the set has no such part.
datasets::DatasetPtr TestPart(const datasets::DatasetPtr& dataset) {
  std::vector<int> indices;
  for (int i = 0; i < dataset->size(); ++i) {
    if (learning::IsTestPart(dataset->info().items[i])) indices.push_back(i);
  }
  return indices.empty() ? dataset : datasets::Select(dataset, indices);
}

absl::Status RunPublic(Context& context, const HeatmapPart& part, const std::string& name) {
  const std::optional<std::filesystem::path> folder = context.DataFolder(name);
  if (!folder) {
    context.Note(absl::StrCat(part.title,
                              " was not run: get the set from its authors, so that the ",
                              "data folder has ", name, "/."));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const datasets::DatasetPtr dataset, datasets::OpenFolder(*folder));
  const int maximum = context.BySize(kMinImages, 60, dataset->size());
  return RunPart(context, part, datasets::FixedSample(TestPart(dataset), maximum)).status();
}

absl::Status RunHeatmapF1(Context& context) {
  RETURN_IF_ERROR(RunGenerated(context));
  RETURN_IF_ERROR(RunPublic(context, {"dendi", "DENDI, axes", AxisMetrics()}, "dendi"));
  RETURN_IF_ERROR(RunPublic(context, {"dendi_centres", "DENDI, centres", CentreMetrics()},
                            "dendi/symmetry/rotation"));
  RETURN_IF_ERROR(RunPublic(context, {"ldrs", "LDRS", AxisMetrics()}, "ldrs"));
  RETURN_IF_ERROR(RunPublic(context, {"sdrw", "SDRW", AxisMetrics()}, "sdrw"));
  context.Note(
      "No published F1 stands beside ours: we could not check any against its paper, and "
      "the networks here run our weights, which saw none of these sets.");
  return absl::OkStatus();
}

}  // namespace

Experiment HeatmapF1Experiment() {
  return {.name = "heatmap_f1",
          .title = "Heat map F1: the dilation and the thinning protocols",
          .summary =
              "Two different measures go by the name F1 in the papers on heat maps. This scores "
              "every detector by both, on generated scenes and on DENDI, LDRS and SDRW where "
              "they are present.",
          .citation =
              "A. Seo, W. Shim and M. Cho. Learning to Discover Reflection Symmetry via Polar "
              "Matching Convolution. ICCV 2021. A. Seo, B. Kim, S. Kwak and M. Cho. Reflection "
              "and Rotation Symmetry Detection via Equivariant Learning. CVPR 2022.",
          .run = RunHeatmapF1};
}

}  // namespace symbench::benchmark
