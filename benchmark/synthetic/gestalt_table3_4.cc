#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/synthetic/experiments.h"
#include "benchmark/synthetic/trials.h"
#include "core/status_macros.h"

namespace symbench {
namespace {

// Successes out of 10, in the order of Conditions.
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

pb::Cell SuccessCell(const Evaluation& evaluation, const std::string& subset,
                     double published_gestalt, double published_network, int decimals) {
  const pb::Cell cell = EstimateCell(SuccessRate(evaluation, "success", subset), decimals);
  if (evaluation.name() == kNetwork) return Comparable(cell, published_network, kOwnNetwork);
  return evaluation.name() == kFromPrimitives ? Comparable(cell, published_gestalt, kOwnAssessments)
                                              : cell;
}

std::vector<Condition> Conditions() {
  std::vector<Condition> conditions;
  for (const int clutter : {25, 40, 65}) {
    for (const double tilt_deg : {10, 30, 60}) {
      conditions.push_back(
          {absl::StrCat(clutter, ", ", tilt_deg, "°"), {.clutter = clutter, .tilt_deg = tilt_deg}});
    }
  }
  return conditions;
}

void AddOverall(const std::vector<Evaluation>& evaluations, pb::Experiment& findings) {
  pb::Table& table = AddTable(
      findings,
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
  for (const Evaluation& evaluation : evaluations) {
    AddRow(table, evaluation.candidate.info,
           {SuccessCell(evaluation, "", Overall(kPublishedGestalt), Overall(kPublishedNetwork), 3),
            EstimateCell(Summary(evaluation, "map_distance"), 0)});
  }
  if (FindEvaluation(evaluations, kNetwork) != nullptr) return;
  AddRow(table, "Funk and Liu's network",
         {NotRun(Overall(kPublishedNetwork), kNoNetwork), TextCell("")});
}

void AddByCondition(const std::vector<Evaluation>& evaluations, pb::Experiment& findings) {
  TableHead head{.name = "successes",
                 .title = "Successes by clutter and tilt",
                 .caption = "Columns give the clutter items and the tilt."};
  for (const Condition& condition : Conditions()) head.columns.push_back(condition.name);
  pb::Table& table = AddTable(findings, head);
  std::vector<pb::Cell> cells(head.columns.size());
  for (const Evaluation& evaluation : evaluations) {
    for (size_t i = 0; i < cells.size(); ++i) {
      cells[i] = SuccessCell(evaluation, head.columns[i], kPublishedGestalt[i] / 10.0,
                             kPublishedNetwork[i] / 10.0, 2);
    }
    AddRow(table, evaluation.candidate.info, cells);
  }
  if (FindEvaluation(evaluations, kNetwork) != nullptr) return;
  for (size_t i = 0; i < cells.size(); ++i) {
    cells[i] = NotRun(kPublishedNetwork[i] / 10.0, kNoNetwork, 2);
  }
  AddRow(table, "Funk and Liu's network", cells);
}

absl::Status AddUntilted(Workbench& bench) {
  ASSIGN_OR_RETURN(const Trials trials, Trials::Make("untilted", {{"40, 0°"}},
                                                     bench.BySize(100, 100, 1000), {"one_point"}));
  std::vector<Evaluation> evaluations;
  RETURN_IF_ERROR(trials.AddGestalt(bench, "gestalt", {}, evaluations));
  for (const Evaluation& evaluation : evaluations) {
    const Estimate rate = SuccessRate(evaluation, "success");
    AddClaim(bench.findings(),
             "From pixels alone, gestalt succeeds on at least 90 % of untilted scenes with 40 "
             "clutter items.",
             rate.value >= 0.9, DescribeCount(rate));
  }
  return absl::OkStatus();
}

absl::Status Run(Workbench& bench) {
  ASSIGN_OR_RETURN(const Trials trials, Trials::Make("pentagons", Conditions(),
                                                     bench.BySize(10, 10, 100), {"one_point"}));
  std::vector<Evaluation> evaluations;
  RETURN_IF_ERROR(trials.AddGestalt(bench, kFromPrimitives, {{"primitives", "list"}}, evaluations));
  RETURN_IF_ERROR(trials.AddEveryDetector(bench, {.smoke_s = 1, .default_s = 5}, evaluations));
  pb::Experiment& findings = bench.findings();
  AddOverall(evaluations, findings);
  AddByCondition(evaluations, findings);

  if (const Evaluation* gestalt = FindEvaluation(evaluations, kFromPrimitives)) {
    const Estimate rate = SuccessRate(*gestalt, "success");
    AddClaim(findings, "From primitives, gestalt beats the paper's 77 of 90.",
             std::lround(rate.value * rate.n) * 90 > 77 * rate.n, DescribeCount(rate));
  }
  const Estimate blind = SuccessRate(*FindEvaluation(evaluations, "centre_line"), "success");
  AddClaim(findings, "Guessing does not pay here: the picture's middle succeeds on under a tenth.",
           blind.value < 0.1, DescribeCount(blind));
  return AddUntilted(bench);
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
      .run = Run};
}

}  // namespace symbench
