#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/michaelsen/experiments.h"
#include "benchmark/michaelsen/trials.h"
#include "core/status_macros.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

// Successes out of 10, in the order of TiltAndClutterConditions.
using Successes = std::array<int, 9>;
constexpr Successes kPublishedGestalt = {10, 10, 5, 10, 10, 7, 10, 10, 5};
constexpr Successes kPublishedNetwork = {5, 4, 1, 5, 2, 0, 6, 7, 1};

constexpr char kNetwork[] = "dense_perceptron";
constexpr char kOwnNetwork[] =
    "Our slim reconstruction with our own weights, where the paper ran Funk and Liu's network.";
constexpr char kNoNetwork[] = "This run leaves out dense_perceptron, which stands in for it.";

double Overall(const Successes& successes) {
  return std::reduce(successes.begin(), successes.end()) / 90.0;
}

pb::Cell SuccessCell(const runner::Evaluation& evaluation, const std::string& subset,
                     double published_gestalt, double published_network, int decimals) {
  const pb::Cell cell = runner::EstimateCell(SuccessRate(evaluation, "success", subset), decimals);
  if (evaluation.name() == kNetwork)
    return runner::Comparable(cell, published_network, kOwnNetwork);
  return evaluation.name() == kFromPrimitives
             ? runner::Comparable(cell, published_gestalt, kOwnAssessments)
             : cell;
}

std::vector<Condition> TiltAndClutterConditions() {
  std::vector<Condition> conditions;
  for (const int clutter : {25, 40, 65}) {
    for (const double tilt_deg : {10, 30, 60}) {
      conditions.push_back(
          {absl::StrCat(clutter, ", ", tilt_deg, "°"), {.clutter = clutter, .tilt_deg = tilt_deg}});
    }
  }
  return conditions;
}

void AddOverall(const std::vector<runner::Evaluation>& evaluations, pb::Experiment& section) {
  pb::Table& table = runner::AddTable(
      section,
      {.name = "overall",
       .title = "Successes and distance from the true heat map",
       .caption =
           "A detector succeeds if its one point (its best centre, else the crossing of its two "
           "best "
           "axes, else the midpoint of its best) is under 20 pixels from the pentagon's centre; "
           "the "
           "interval is Wilson's. For the distance, lower is better, and a detector without a map "
           "of centres is given a spot of the true width at its one point, which favours it. The "
           "paper prints the distance for two single scenes only: 51.07 and 368.93 for its Gestalt "
           "search, and "
           "62.50 and 130.90 for the network.",
       .columns = {"Success", "Squared map distance"}});
  for (const runner::Evaluation& evaluation : evaluations) {
    runner::AddRow(
        table, evaluation.method.info,
        {SuccessCell(evaluation, "", Overall(kPublishedGestalt), Overall(kPublishedNetwork), 3),
         runner::EstimateCell(runner::Summary(evaluation, "map_distance"), 0)});
  }
  if (runner::FindEvaluation(evaluations, kNetwork) != nullptr) return;
  runner::AddRow(table, "Funk and Liu's network",
                 {runner::NotRun(Overall(kPublishedNetwork), kNoNetwork), runner::TextCell("")});
}

void AddByCondition(const std::vector<runner::Evaluation>& evaluations, pb::Experiment& section) {
  runner::TableHead head{.name = "successes",
                         .title = "Successes by clutter and tilt",
                         .caption = "Columns give the clutter items and the tilt."};
  for (const Condition& condition : TiltAndClutterConditions())
    head.columns.push_back(condition.name);
  pb::Table& table = runner::AddTable(section, head);
  std::vector<pb::Cell> cells(head.columns.size());
  for (const runner::Evaluation& evaluation : evaluations) {
    for (size_t i = 0; i < cells.size(); ++i) {
      cells[i] = SuccessCell(evaluation, head.columns[i], kPublishedGestalt[i] / 10.0,
                             kPublishedNetwork[i] / 10.0, 2);
    }
    runner::AddRow(table, evaluation.method.info, cells);
  }
  if (runner::FindEvaluation(evaluations, kNetwork) != nullptr) return;
  for (size_t i = 0; i < cells.size(); ++i) {
    cells[i] = runner::NotRun(kPublishedNetwork[i] / 10.0, kNoNetwork, 2);
  }
  runner::AddRow(table, "Funk and Liu's network", cells);
}

absl::Status AddUntilted(Context& context) {
  ASSIGN_OR_RETURN(
      const Trials trials,
      Trials::Make("untilted", {{"40, 0°"}}, context.BySize(100, 100, 1000), {"one_point"}));
  std::vector<runner::Evaluation> evaluations;
  RETURN_IF_ERROR(trials.AddGestalt(context, "gestalt", {}, evaluations));
  for (const runner::Evaluation& evaluation : evaluations) {
    const Estimate rate = SuccessRate(evaluation, "success");
    runner::AddClaim(
        context.section(),
        "From pixels alone, gestalt succeeds on at least 90 % of untilted scenes with 40 "
        "clutter items.",
        rate.value >= 0.9, DescribeCount(rate));
  }
  return absl::OkStatus();
}

absl::Status RunGestaltTable3And4(Context& context) {
  ASSIGN_OR_RETURN(const Trials trials, Trials::Make("pentagons", TiltAndClutterConditions(),
                                                     context.BySize(10, 10, 100), {"one_point"}));
  std::vector<runner::Evaluation> evaluations;
  RETURN_IF_ERROR(
      trials.AddGestalt(context, kFromPrimitives, {{"primitives", "list"}}, evaluations));
  RETURN_IF_ERROR(trials.AddEveryDetector(context, {.smoke_s = 1, .default_s = 5}, evaluations));
  pb::Experiment& section = context.section();
  AddOverall(evaluations, section);
  AddByCondition(evaluations, section);

  if (const runner::Evaluation* gestalt = runner::FindEvaluation(evaluations, kFromPrimitives)) {
    const Estimate rate = SuccessRate(*gestalt, "success");
    runner::AddClaim(section, "From primitives, gestalt beats the paper's 77 of 90.",
                     std::lround(rate.value * rate.n) * 90 > 77 * rate.n, DescribeCount(rate));
  }
  const Estimate blind =
      SuccessRate(*runner::FindEvaluation(evaluations, "centre_line"), "success");
  runner::AddClaim(section,
                   "Guessing does not pay here: the image's middle succeeds on under a tenth.",
                   blind.value < 0.1, DescribeCount(blind));
  return AddUntilted(context);
}

}  // namespace

Experiment GestaltTable3And4() {
  return {
      .name = "gestalt_table3_4",
      .title = "Michaelsen's Tables 3 and 4: a tilted pentagon in clutter",
      .summary =
          "Five spots in a ring, seen at a tilt among similar spots, in a frame of 513x513 pixels. "
          "Each detector is asked where the ring is.",
      .citation = kMichaelsenCitation,
      .run = RunGestaltTable3And4};
}

}  // namespace symbench::benchmark
