
#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/experiment.h"
#include "benchmark/findings.h"
#include "benchmark/ponse/curves.h"
#include "benchmark/ponse/experiments.h"
#include "benchmark/ponse/paper.h"
#include "core/status_macros.h"
#include "datasets/layouts.h"
#include "generators/mirrored_scenes.h"
#include "generators/ornaments/dataset.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr char kTop1[] = "top1_cvpr2013";
constexpr char kMaxF1[] = "max_f1_cvpr2013";
constexpr double kAxisTolerance = 0.03;

// A row of our tables: the subsets of a folder whose names hold `part`.
struct RealSet {
  const char* name;
  const char* folder;
  const char* part;
};

constexpr RealSet kRealSets[] = {
    {"wild_single", "wild-single", ""}, {"ava", "ava", ""},
    {"nyu_single", "nyu", "single"},    {"nyu_multiple", "nyu", "multiple"},
    {"psu_single", "sdrw", "single"},   {"psu_multiple", "sdrw", "multiple"},
    {"iccv2017", "iccv2017", ""},       {"ldrs", "ldrs", "test"},
    {"dendi", "dendi", "test"},         {"pix2per", "pix2per", ""}};

struct PublishedAxisRow {
  const char* label;
  const char* set;  // Ours that stands for it.
  int images;
  bool same_set;  // Whether ours, if complete, is the paper's.
  std::array<int, 3> hits;
  std::array<double, 3> max_f1;
};

constexpr std::array<const char*, 3> kPublishedDetectors = {"loy", "cicconet",
                                                            "wavelet_sym_original"};
constexpr PublishedAxisRow kTable1[] = {
    {"PSU", "psu_single", 157, false, {81, 90, 113}, {0.514, 0.569, 0.724}},
    {"AVA", "ava", 253, true, {174, 124, 182}, {0.690, 0.493, 0.729}},
    {"NY", "nyu_single", 176, true, {98, 92, 135}, {0.528, 0.526, 0.766}},
    {"ICCV17", "iccv2017", 100, true, {52, 53, 70}, {0.507, 0.536, 0.713}},
    {"PSUm", "psu_multiple", 142, false, {69, 68, 75}, {0.292, 0.159, 0.338}},
    {"NYm", "nyu_multiple", 63, true, {32, 36, 40}, {0.337, 0.237, 0.411}},
    {"ICCV17m", "", 100, false, {54, 39, 57}, {0.273, 0.207, 0.285}}};

using Results = std::map<std::string, std::vector<runner::Evaluation>>;

// A set without subsets is taken whole.
datasets::DatasetPtr PartOf(const datasets::DatasetPtr& dataset, std::string_view part) {
  std::vector<int> indices;
  for (int i = 0; i < dataset->size(); ++i) {
    const std::string& subset = dataset->info().items[i].subset;
    if (subset.empty() || subset.find(part) != std::string::npos) indices.push_back(i);
  }
  return datasets::Select(dataset, indices);
}

// The detectors of Table I can do every real set at the default size.
constexpr Budget kRealBudget = {.smoke_s = 1.9, .default_s = 75};
constexpr Budget kGeneratedBudget = {.smoke_s = 1.1, .default_s = 10};

absl::Status AddAxisSet(Context& context, const std::string& name,
                        const datasets::DatasetPtr& dataset, const Budget& budget,
                        Results& results) {
  ASSIGN_OR_RETURN(
      results[name],
      context.EvaluateAll(dataset, {"cvpr2013", "cvpr2013_segment", "iccv2017"}, budget));
  const std::vector<std::string> measures = {kTop1, kMaxF1, "top1_cvpr2013_segment",
                                             "top1_iccv2017", "max_f1_iccv2017"};
  pb::Table& table = runner::AddTable(
      context.section(),
      {.name = name,
       .title = name,
       .caption = absl::StrCat(dataset->size(),
                               " images. top1 is the share of images whose "
                               "best axis is right; max_f1 pools all images and ten axes of each."),
       .columns = measures});
  for (const runner::Evaluation& evaluation : results[name]) {
    std::vector<pb::Cell> cells;
    cells.reserve(measures.size());
    for (const std::string& measure : measures)
      cells.push_back(runner::EstimateCell(runner::Summary(evaluation, measure)));
    runner::AddRow(table, evaluation.method.info, cells);
  }
  AddPrecisionRecall(context.section(), name + "_curves", "Precision and recall on " + name,
                     results[name], "pr_cvpr2013", kMaxF1);
  return absl::OkStatus();
}

pb::Cell PublishedCell(const Results& results, const PublishedAxisRow& row,
                       std::string_view detector, const char* measure, double published) {
  const auto set = results.find(row.set);
  if (set == results.end())
    return runner::NotRun(published,
                          "The data folder lacks this set, or has too few of its images.");
  const runner::Evaluation* evaluation = runner::FindEvaluation(set->second, detector);
  if (evaluation == nullptr) return runner::NotRun(published, "This run leaves the detector out.");
  const pb::Cell ours = runner::EstimateCell(runner::Summary(*evaluation, measure));
  if (detector == "cicconet") {
    return runner::Comparable(ours, published,
                              "The paper's column is for an earlier method of Cicconet's.");
  }
  if (!row.same_set || evaluation->dataset->size() != row.images) {
    return runner::Comparable(ours, published, "Only a part of the paper's images was scored.");
  }
  return runner::Checked(ours, published, kAxisTolerance,
                         "The paper does not state its rule for a match.");
}

pb::Table& AddTable1Head(pb::Experiment& section) {
  runner::TableHead head{
      .name = "table1",
      .title = "Table I",
      .caption =
          "By the 2013 rule. The paper's counts of hits are shown as shares of its "
          "images, whose number follows each set's name.",
      .row_heading = "Set"};
  for (const char* detector : kPublishedDetectors) {
    head.columns.push_back(absl::StrCat(detector, ", top-1"));
    head.columns.push_back(absl::StrCat(detector, ", max-F1"));
  }
  return runner::AddTable(section, head);
}

void AddTable1Rows(pb::Table& table, const Results& results) {
  for (const PublishedAxisRow& row : kTable1) {
    std::vector<pb::Cell> cells;
    for (size_t i = 0; i < kPublishedDetectors.size(); ++i) {
      cells.push_back(PublishedCell(results, row, kPublishedDetectors[i], kTop1,
                                    1.0 * row.hits[i] / row.images));
      cells.push_back(PublishedCell(results, row, kPublishedDetectors[i], kMaxF1, row.max_f1[i]));
    }
    runner::AddRow(table, absl::StrCat(row.label, " (", row.images, ")"), cells);
  }
}

void AddAxisClaims(pb::Experiment& section, const std::vector<runner::Evaluation>& mirrored) {
  const runner::Evaluation& blind = *runner::FindEvaluation(mirrored, "centre_line");
  for (const char* name : {"loy", "wavelet_sym"}) {
    const runner::Evaluation* evaluation = runner::FindEvaluation(mirrored, name);
    if (evaluation == nullptr) continue;
    const Estimate lead = runner::PairedDifference(*evaluation, blind, "top1_cvpr2013_segment");
    runner::AddClaim(
        section, absl::StrCat(name, " has more top-1 hits on mirrored scenes than a central line."),
        lead.value > 0, "Lead " + runner::Describe(lead));
  }
}

// On each of the paper's sets that has enough images here, or else on the other real sets.
void AddAxisFindings(pb::Experiment& section, const Results& results) {
  const auto has_enough = [&](const char* set) { return results.contains(set); };
  std::vector<const char*> sets;
  for (const PublishedAxisRow& row : kTable1) {
    if (has_enough(row.set)) sets.push_back(row.set);
  }
  const std::string note =
      sets.empty() ? "The paper's sets are absent, and this one stands in." : "";
  if (sets.empty())
    std::ranges::copy_if(std::array{"wild_single", "pix2per"}, std::back_inserter(sets),
                         has_enough);
  if (sets.empty())
    AddFinding(section, {.statement = "WaveletSym beats Loy and Cicconet.",
                         .unfair = "The data folder has no real set of axes."});
  for (const char* set : sets) {
    for (const auto& [rival, name] : {std::pair("loy", "Loy"), std::pair("cicconet", "Cicconet")}) {
      AddOrdering(
          section, results.at(set), "wavelet_sym_original", rival, kMaxF1,
          {.statement = absl::StrCat("WaveletSym beats ", name, ", on ", set, "."), .note = note});
    }
  }
}

absl::Status RunReflectionTable1(Context& context) {
  pb::Table& table1 = AddTable1Head(context.section());
  Results results;
  for (const RealSet& set : kRealSets) {
    const auto folder = context.DataFolder(set.folder);
    if (!folder) continue;
    ASSIGN_OR_RETURN(const datasets::DatasetPtr whole, datasets::OpenFolder(*folder));
    if (const size_t absent = whole->info().absent.size(); absent > 0) {
      context.Note(absl::StrCat(set.folder, " is partial: ", whole->size(), " of its ",
                                whole->size() + absent, " images are present."));
    }
    const datasets::DatasetPtr part = PartOf(whole, set.part);
    if (part->size() >= kMinImages) {
      RETURN_IF_ERROR(
          AddAxisSet(context, set.name, context.Sample(part, kMinImages), kRealBudget, results));
    } else if (part->size() > 0) {
      context.Note(absl::StrCat(set.name, " is left out, since ", part->size(),
                                " images are too few for an estimate."));
    }
  }
  ASSIGN_OR_RETURN(
      const datasets::DatasetPtr mirrored,
      generators::MirroredScenes({.seed = kOrnamentSeed}, context.BySize(10, 50, 200)));
  RETURN_IF_ERROR(AddAxisSet(context, "mirrored_scenes", mirrored, kGeneratedBudget, results));
  ASSIGN_OR_RETURN(
      const datasets::DatasetPtr ornaments,
      generators::OrnamentScenes({.seed = kOrnamentSeed}, context.BySize(14, 21, 140)));
  RETURN_IF_ERROR(AddAxisSet(context, "ornament_scenes", ornaments, kGeneratedBudget, results));

  pb::Experiment& section = context.section();
  AddTable1Rows(table1, results);
  AddAxisFindings(section, results);
  AddAxisClaims(section, results["mirrored_scenes"]);
  if (results.contains("wild_single")) {
    context.Note("wild-single has unofficial labels, so it cannot be set beside published scores.");
  }
  return absl::OkStatus();
}

}  // namespace

Experiment ReflectionTable1() {
  return {.name = "reflection_table1",
          .title = "Ponse et al., Table I: mirror axes by the competitions' rules",
          .summary =
              "Whether a detector's segments match the true ones in angle and place, on every set "
              "of axes that is present and on generated scenes. docs/axis_datasets.md says where "
              "to put the paper's sets.",
          .citation = kPonseCitation,
          .run = RunReflectionTable1};
}

}  // namespace symbench::benchmark
