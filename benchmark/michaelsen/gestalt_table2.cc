#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "benchmark/findings.h"
#include "benchmark/michaelsen/experiments.h"
#include "benchmark/michaelsen/trials.h"
#include "core/status_macros.h"
#include "detectors/gestalt/search.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr std::array<double, 3> kClutter = {25, 40, 65};
constexpr std::array<const char*, 3> kLevels = {"Primitives", "Reflections above 0.5",
                                                "Prolonged pairs above 0.8"};
// By level, then by clutter. Each is of one scene.
constexpr double kPublishedGestaltCounts[3][3] = {{27, 43, 69}, {20, 38, 114}, {148, 544, 4716}};

// For each level, and each amount of clutter.
using GestaltCounts = std::array<std::array<Estimate, 3>, 3>;

// `growth_by_level` gets the last level's count less the one before, paired by scene, at the most
// clutter.
absl::StatusOr<GestaltCounts> Count(const detectors::gestalt::SearchOptions& search, int scenes,
                                    const runner::WorkOptions& work,
                                    Estimate* growth_by_level = nullptr) {
  GestaltCounts counts;
  for (int column = 0; column < 3; ++column) {
    std::vector<std::vector<double>> by_level(3, std::vector<double>(scenes));
    const generators::ClutterOptions options{.side_px = 400,
                                             .clutter = static_cast<int>(kClutter[column])};
    RETURN_IF_ERROR(runner::ForEachItem("counting", scenes, work, [&](int i) -> absl::Status {
      ASSIGN_OR_RETURN(const generators::ClutterScene scene,
                       generators::MakeClutterScene(options, kTrialSeed, i));
      ASSIGN_OR_RETURN(const detectors::gestalt::Levels levels,
                       detectors::gestalt::Search(scene.primitives, search));
      for (int level = 0; level < 3; ++level) by_level[level][i] = levels[level].nodes.size();
      return absl::OkStatus();
    }));
    for (int level = 0; level < 3; ++level) counts[level][column] = EstimateMean(by_level[level]);
    std::ranges::transform(by_level[2], by_level[1], by_level[2].begin(), std::minus());
    if (growth_by_level != nullptr) *growth_by_level = EstimateMean(by_level[2]);
  }
  return counts;
}

void AddCounts(const GestaltCounts& all_pairs, const GestaltCounts& indexed,
               const GestaltCounts& cfar, pb::Experiment& section) {
  pb::Table& table = runner::AddTable(
      section,
      {.name = "counts",
       .title = "Gestalts kept at each level",
       .caption =
           "Means over untilted scenes of 400x400 pixels; each published count is of one scene. "
           "The first three rows try all pairs, as the paper does.",
       .row_heading = "Level",
       .columns = {"25 clutter", "40 clutter", "65 clutter"}});
  pb::Figure& figure = runner::AddFigure(section, {.name = "growth",
                                                   .title = "Growth under fixed thresholds",
                                                   .caption = "The first three rows of the table.",
                                                   .x_label = "Clutter items",
                                                   .y_label = "Gestalts kept"});
  figure.set_log_y(true);
  const auto add_row = [&](const std::string& label,
                           const std::array<Estimate, 3>& row) -> pb::Row& {
    return runner::AddRow(table, label,
                          {runner::EstimateCell(row[0], 1), runner::EstimateCell(row[1], 1),
                           runner::EstimateCell(row[2], 1)});
  };
  for (int level = 0; level < 3; ++level) {
    pb::Row& row = add_row(kLevels[level], all_pairs[level]);
    for (int i = 0; i < 3; ++i)
      *row.mutable_cells(i) =
          runner::Comparable(row.cells(i), kPublishedGestaltCounts[level][i], kOwnAssessments);
    runner::AddSeries(figure, kLevels[level], kClutter, all_pairs[level]);
  }
  add_row("The same, from the 64 nearest only", indexed[2]);
  add_row("Prolonged pairs at a constant false alarm rate", cfar[2]);
}

absl::Status RunGestaltTable2(Context& context) {
  const int scenes = context.BySize(20, 100, 1000);
  const runner::WorkOptions& work = context.settings().work;
  Estimate growth_by_level;
  ASSIGN_OR_RETURN(
      const GestaltCounts all_pairs,
      Count({.thresholds = {0.5, 0.8}, .neighbours = 1000}, scenes, work, &growth_by_level));
  ASSIGN_OR_RETURN(const GestaltCounts indexed, Count({.thresholds = {0.5, 0.8}}, scenes, work));
  ASSIGN_OR_RETURN(const GestaltCounts cfar, Count({}, scenes, work));
  pb::Experiment& section = context.section();
  AddCounts(all_pairs, indexed, cfar, section);

  const auto growth = [](const std::array<Estimate, 3>& row) {
    return row[2].value / row[0].value;
  };
  runner::AddClaim(
      section, "Under fixed thresholds, each level grows faster with clutter than the one below.",
      growth(all_pairs[0]) < growth(all_pairs[1]) && growth(all_pairs[1]) < growth(all_pairs[2]),
      absl::StrFormat("From 25 to 65 clutter items, by factors of %.1f, %.1f and %.1f",
                      growth(all_pairs[0]), growth(all_pairs[1]), growth(all_pairs[2])));
  const std::string note = kOwnAssessments;
  AddFinding(section, {.statement = "The count of Gestalts grows with clutter.",
                       .measure = "Prolonged pairs at 65 clutter items less those at 25",
                       .effect = UnpairedDifference(all_pairs[2][2], all_pairs[2][0]),
                       .note = note});
  AddFinding(section, {.statement = "The count of Gestalts grows with the level.",
                       .measure = "Prolonged pairs less reflections, at 65 clutter items",
                       .effect = growth_by_level,
                       .note = note});
  context.Note(
      "The paper keeps about three quarters of all pairs of reflections as prolongations, so its "
      "assessment of them must be far more lenient than ours.");
  return absl::OkStatus();
}

}  // namespace

Experiment GestaltTable2() {
  return {
      .name = "gestalt_table2",
      .title = "Michaelsen's Table 2: growth with level and clutter",
      .summary =
          "A search that keeps whatever passes a threshold grows faster at each level as clutter "
          "increases. Keeping a fixed number of the best does not.",
      .citation = kMichaelsenCitation,
      .run = RunGestaltTable2};
}

}  // namespace symbench::benchmark
