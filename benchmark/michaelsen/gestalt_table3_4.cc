#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/michaelsen/darkest_spots.h"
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
constexpr char kOurNetwork[] =
    "Our own weights for centres, trained on generated scenes at 225 pixels. Funk and Liu's saw "
    "photographs at 513.";
constexpr char kNoNetwork[] = "This run leaves out dense_perceptron.";

double Overall(const Successes& successes) {
  return std::reduce(successes.begin(), successes.end()) / 90.0;
}

// `condition` is an index of TiltAndClutterConditions, or nothing for all of them.
double PublishedRate(const Successes& successes, std::optional<size_t> condition) {
  return condition ? successes[*condition] / 10.0 : Overall(successes);
}

pb::Cell SuccessCell(const runner::Evaluation& evaluation, const std::string& subset,
                     std::optional<size_t> condition) {
  pb::Cell cell =
      runner::EstimateCell(SuccessRate(evaluation, "success", subset), condition ? 2 : 3);
  if (evaluation.name() == kFromPrimitives)
    return runner::Comparable(cell, PublishedRate(kPublishedGestalt, condition), kOwnAssessments);
  if (evaluation.name() == kNetwork)
    return runner::Comparable(cell, PublishedRate(kPublishedNetwork, condition), kOurNetwork);
  return cell;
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
    runner::AddRow(table, evaluation.method.info,
                   {SuccessCell(evaluation, "", std::nullopt),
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
      cells[i] = SuccessCell(evaluation, head.columns[i], i);
    }
    runner::AddRow(table, evaluation.method.info, cells);
  }

  if (runner::FindEvaluation(evaluations, kNetwork) != nullptr) return;
  for (size_t i = 0; i < cells.size(); ++i) {
    cells[i] = runner::NotRun(kPublishedNetwork[i] / 10.0, kNoNetwork, 2);
  }
  runner::AddRow(table, "Funk and Liu's network", cells);
}

// Over the conditions whose name ends so.
Estimate SuccessAtTilt(runner::Evaluation evaluation, std::string_view tilt) {
  std::vector<double>& successes =
      std::ranges::find(evaluation.measures, "success", &metrics::Measure::name)->per_image;
  for (size_t i = 0; i < successes.size(); ++i) {
    if (!evaluation.items()[i].subset.ends_with(tilt)) successes[i] = kUndefined;
  }
  return SuccessRate(evaluation, "success");
}

void AddPentagonFindings(pb::Experiment& section,
                         const std::vector<runner::Evaluation>& evaluations) {
  AddOrdering(
      section, evaluations, kFromPrimitives, kNetwork, "success",
      {.statement = "Gestalt search beats the dense perceptron.",
       .note = absl::StrCat("The network is read by the maximum of its map. ", kOurNetwork)});
  if (const runner::Evaluation* gestalt = runner::FindEvaluation(evaluations, kFromPrimitives)) {
    AddFinding(section, {.statement = "Success falls at 60 degrees of tilt.",
                         .measure = "Success from primitives at 10 degrees less that at 60",
                         .effect = UnpairedDifference(SuccessAtTilt(*gestalt, " 10°"),
                                                      SuccessAtTilt(*gestalt, " 60°")),

                         .note = "The paper's fall is 0.43."});
  }
}

absl::StatusOr<std::vector<runner::Evaluation>> EvaluatePentagons(Context& context,
                                                                  const Trials& trials) {
  std::vector<runner::Evaluation> evaluations;
  RETURN_IF_ERROR(
      trials.AddGestalt(context, kFromPrimitives, {{"primitives", "list"}}, evaluations));
  for (const SpotSource source : {SpotSource::kPrimitives, SpotSource::kPixels})
    RETURN_IF_ERROR(trials.Add(context, DarkestSpots(source), evaluations));
  RETURN_IF_ERROR(trials.AddEveryDetector(
      context, {.smoke_s = 1, .default_s = 5, .exempt = kNetwork}, evaluations));
  return evaluations;
}

// The same scenes, with nothing but their symmetry to give the pattern away.
absl::Status AddDarkClutter(Context& context) {
  std::vector<Condition> conditions = TiltAndClutterConditions();
  for (Condition& condition : conditions) condition.options.min_clutter_assessment = 1;
  ASSIGN_OR_RETURN(const Trials trials, Trials::Make("dark_clutter", conditions,
                                                     context.BySize(10, 10, 100), {"one_point"}));
  ASSIGN_OR_RETURN(const std::vector<runner::Evaluation> evaluations,
                   EvaluatePentagons(context, trials));
  pb::Table& table = runner::AddTable(
      context.section(), {.name = "dark_clutter",
                          .title = "Successes when the clutter is as dark as the pattern",
                          .caption = "The scenes of the first table, with every spot black.",
                          .columns = {"Success"}});
  for (const runner::Evaluation& evaluation : evaluations)
    runner::AddRow(table, evaluation.method.info,
                   {runner::EstimateCell(SuccessRate(evaluation, "success"))});
  AddOrdering(
      context.section(), evaluations, kFromPrimitives, kNetwork, "success",
      {.statement =
           "Gestalt search beats the dense perceptron when the clutter is as dark as the pattern.",
       .note = "The paper does not try this."});
  return absl::OkStatus();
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
  ASSIGN_OR_RETURN(const std::vector<runner::Evaluation> evaluations,
                   EvaluatePentagons(context, trials));
  pb::Experiment& section = context.section();
  AddPentagonFindings(section, evaluations);
  context.Note(
      "The pattern's spots are darker than the clutter's. The rows of the five darkest spots show "
      "how far that alone goes, and the table of dark clutter what is left without it.");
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
  RETURN_IF_ERROR(AddDarkClutter(context));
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
