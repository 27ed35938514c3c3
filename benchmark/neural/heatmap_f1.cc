#include "benchmark/neural/heatmap_f1.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "core/status_macros.h"
#include "datasets/layouts.h"
#include "detectors/neural/split.h"
#include "generators/mirrored_scenes.h"
#include "generators/ornaments/dataset.h"

namespace symbench {
namespace {

constexpr uint64_t kSeed = 2026;
constexpr Budget kBudget = {.smoke_s = 1, .default_s = 10};

std::vector<std::string> AxisMetrics() { return {"dilation_f1", "thinning_f1"}; }
std::vector<std::string> CentreMetrics() { return {"centre_dilation_f1"}; }

struct Part {
  std::string name{};
  std::string title{};
  std::vector<std::string> metrics{};
};

void AddCurves(pb::Experiment& findings, const Part& part,
               const std::vector<Evaluation>& evaluations) {
  for (const std::string& metric : part.metrics) {
    pb::Figure& figure = AddFigure(findings, {.name = part.name + "_" + metric,
                                              .title = part.title + ": the curves of " + metric,
                                              .caption = "One point for each of 100 thresholds.",
                                              .x_label = "Recall",
                                              .y_label = "Precision"});
    for (const Evaluation& evaluation : evaluations) {
      AddSeries(figure, evaluation.name(),
                std::ranges::find(evaluation.curves, metric, &Curve::name)->points);
    }
  }
}

absl::StatusOr<std::vector<Evaluation>> RunPart(Workbench& bench, const Part& part,
                                                const DatasetPtr& dataset) {
  ASSIGN_OR_RETURN(std::vector<Evaluation> evaluations,
                   bench.EvaluateAll(dataset, part.metrics, kBudget));
  pb::Table& table = AddTable(
      bench.findings(),
      {.name = part.name,
       .title = part.title,
       .caption = "Counts are summed over the images, at the one threshold that is best on them, "
                  "as the papers do. Scores of different protocols cannot be compared.",
       .columns = part.metrics});
  for (const Evaluation& evaluation : evaluations) {
    std::vector<pb::Cell> cells;
    cells.reserve(part.metrics.size());
    for (const std::string& metric : part.metrics)
      cells.push_back(EstimateCell(Summary(evaluation, metric)));
    AddRow(table, evaluation.candidate.info, cells);
  }
  AddCurves(bench.findings(), part, evaluations);
  return evaluations;
}

void AddLeadClaim(pb::Experiment& findings, const std::vector<Evaluation>& evaluations) {
  const Evaluation* loy = FindEvaluation(evaluations, "loy");
  if (loy == nullptr) return;
  for (const std::string& metric : AxisMetrics()) {
    const Estimate lead =
        PairedDifference(*loy, *FindEvaluation(evaluations, "label_prior"), metric);
    AddClaim(findings, "On exact symmetry, loy beats the blind label_prior in " + metric + ".",
             lead.low > 0, "Lead " + Describe(lead));
  }
}

absl::Status RunGenerated(Workbench& bench) {
  const int count = bench.BySize(14, 42, 350);
  ASSIGN_OR_RETURN(const DatasetPtr scenes, MirroredScenes({.seed = kSeed}, count));
  ASSIGN_OR_RETURN(
      const std::vector<Evaluation> evaluations,
      RunPart(bench, {"mirrored_scenes", "Axes in mirrored scenes", AxisMetrics()}, scenes));
  AddLeadClaim(bench.findings(), evaluations);
  ASSIGN_OR_RETURN(const DatasetPtr ornaments, OrnamentScenes({.seed = kSeed}, count));
  return RunPart(bench, {"ornament_scenes", "Centres in ornament scenes", CentreMetrics()},
                 ornaments)
      .status();
}

// The authors' test images, or all if the set has no such part.
DatasetPtr TestPart(const DatasetPtr& dataset) {
  std::vector<int> indices;
  for (int i = 0; i < dataset->size(); ++i) {
    if (IsTestPart(dataset->info().items[i])) indices.push_back(i);
  }
  return indices.empty() ? dataset : Select(dataset, indices);
}

absl::Status RunPublic(Workbench& bench, const Part& part, const std::string& name) {
  const std::optional<std::filesystem::path> folder = bench.DataFolder(name);
  if (!folder) {
    bench.Note(absl::StrCat(part.title, " was not run: get the set from its authors, so that the ",
                            "data folder has ", name, "/."));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const DatasetPtr dataset, OpenFolder(*folder));
  const int most = bench.BySize(8, 60, dataset->size());
  return RunPart(bench, part, FixedSample(TestPart(dataset), most)).status();
}

absl::Status Run(Workbench& bench) {
  RETURN_IF_ERROR(RunGenerated(bench));
  RETURN_IF_ERROR(RunPublic(bench, {"dendi", "DENDI, axes", AxisMetrics()}, "dendi"));
  RETURN_IF_ERROR(RunPublic(bench, {"dendi_centres", "DENDI, centres", CentreMetrics()},
                            "dendi/symmetry/rotation"));
  RETURN_IF_ERROR(RunPublic(bench, {"ldrs", "LDRS", AxisMetrics()}, "ldrs"));
  RETURN_IF_ERROR(RunPublic(bench, {"sdrw", "SDRW", AxisMetrics()}, "sdrw"));
  bench.Note(
      "No published F1 stands beside ours: we could not check any against its paper, and "
      "the networks here run our slim weights, which saw none of these sets.");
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
          .run = Run};
}

}  // namespace symbench
