#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "benchmark/michaelsen/trials.h"
#include "benchmark/own/experiments.h"
#include "core/status_macros.h"
#include "detectors/gestalt/search.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

constexpr int kPatternPrimitives = 5;

// One option that varies while the others stay at their usual values.
struct Factor {
  std::string name{};
  std::string label{};
  double usual = 0;
  std::vector<double> values{};
  void (*set)(generators::ClutterOptions&, double) = nullptr;

  // All the factors share the scenes at their usual values.
  std::string Subset(double value) const {
    return value == usual ? "usual" : absl::StrCat(name, " ", value);
  }
};

// Clutter and displacement come first. The smoke size keeps only the usual value and the last.
std::vector<Factor> Factors(Size size) {
  std::vector<Factor> factors = {
      {"clutter",
       "Clutter items",
       40,
       {0, 15, 40, 100, 250},
       [](generators::ClutterOptions& o, double v) { o.clutter = v; }},
      {"displacement",
       "Displacement, in primitive diameters",
       0,
       {0, 0.1, 0.2, 0.3, 0.5},
       [](generators::ClutterOptions& o, double v) { o.displacement = v; }},
      {"tilt",
       "Tilt, in degrees",
       0,
       {0, 30, 50, 65, 80},
       [](generators::ClutterOptions& o, double v) { o.tilt_deg = v; }},
      {"size",
       "Diameter of the pattern, in pixels",
       80,
       {15, 40, 80, 130, 200},
       [](generators::ClutterOptions& o, double v) { o.min_size_px = o.max_size_px = v; }}};
  if (size == Size::kSmoke) {
    for (Factor& factor : factors) factor.values = {factor.usual, factor.values.back()};
  }
  return factors;
}

std::vector<Condition> BreakdownConditions(const std::vector<Factor>& factors) {
  generators::ClutterOptions usual;
  for (const Factor& factor : factors) factor.set(usual, factor.usual);
  std::vector<Condition> conditions = {{"usual", usual}};
  for (const Factor& factor : factors) {
    for (const double value : factor.values) {
      if (value != factor.usual)
        factor.set(conditions.emplace_back(factor.Subset(value), usual).options, value);
    }
  }
  return conditions;
}

// A table and a figure of `estimate(evaluation, subset)` along a factor.
template <typename Estimator>
pb::Figure& AddBreakdownCurves(const std::vector<runner::Evaluation>& evaluations,
                               const Factor& factor, const std::vector<double>& x,
                               const runner::FigureHead& head, const Estimator& estimate,
                               pb::Experiment& section) {
  runner::TableHead table_head{
      .name = head.name,
      .title = head.title,
      .caption = absl::StrCat(head.caption, " Columns: ", head.x_label, ".")};
  for (const double value : x) table_head.columns.push_back(absl::StrCat(value));
  pb::Table& table = runner::AddTable(section, table_head);
  pb::Figure& figure = runner::AddFigure(section, head);
  for (const runner::Evaluation& evaluation : evaluations) {
    std::vector<Estimate> curve(x.size());
    std::vector<pb::Cell> cells(x.size());
    for (size_t i = 0; i < x.size(); ++i) {
      curve[i] = estimate(evaluation, factor.Subset(factor.values[i]));
      cells[i] = runner::EstimateCell(curve[i], 2);
    }
    runner::AddRow(table, evaluation.method.info, cells);
    runner::AddSeries(figure, evaluation.name(), x, curve);
  }
  return figure;
}

Estimate Success(const runner::Evaluation& evaluation, const std::string& subset) {
  return SuccessRate(evaluation, "success", subset);
}

void AddBreakClaim(const runner::Evaluation& evaluation, const Factor& factor,
                   pb::Experiment& section) {
  const Estimate usual = Success(evaluation, "usual");
  const Estimate last = Success(evaluation, factor.Subset(factor.values.back()));
  runner::AddClaim(section,
                   absl::StrCat("Enough ", factor.name, " breaks ", evaluation.name(), "."),
                   last.high < usual.low,
                   absl::StrCat(DescribeCount(last), " at the end of the range, against ",
                                DescribeCount(usual)));
}

Estimate Milliseconds(const runner::Evaluation& evaluation, const std::string& subset) {
  std::vector<double> times;
  for (size_t i = 0; i < evaluation.items().size(); ++i) {
    if (evaluation.items()[i].subset == subset) times.push_back(1000 * evaluation.cpu_seconds[i]);
  }
  return EstimateMean(times);
}

void AddTimes(std::vector<runner::Evaluation> evaluations, const Factor& clutter,
              pb::Experiment& section) {
  std::erase_if(evaluations,
                [](const runner::Evaluation& evaluation) { return evaluation.method.info.blind; });
  std::vector<double> primitives = clutter.values;
  for (double& count : primitives) count += kPatternPrimitives;
  pb::Figure& figure = AddBreakdownCurves(
      evaluations, clutter, primitives,
      {.name = "cpu_time",
       .title = "Cost against the number of primitives",
       .caption = "CPU milliseconds for a scene. Unlike the scores, they differ from run to run.",
       .x_label = "Primitives placed",
       .y_label = "CPU milliseconds"},
      Milliseconds, section);
  figure.set_log_x(true);
  figure.set_log_y(true);
}

// The paper measures effort in applications of an operation, which no machine changes.
absl::Status AddEffort(pb::Experiment& section) {
  pb::Table& table =
      runner::AddTable(section, {.name = "effort",
                                 .title = "Effort of the flat Gestalt search",
                                 .caption = "Operations evaluated in one scene, and what "
                                            "trying all pairs on both levels would take.",
                                 .row_heading = "Primitives",
                                 .columns = {"With the spatial index", "All pairs"}});
  std::vector<double> efforts;
  for (const int count : {10, 100, 1000, 10'000}) {
    ASSIGN_OR_RETURN(const generators::ClutterScene scene,
                     generators::MakeClutterScene({.clutter = count - kPatternPrimitives,
                                                   .overlap = generators::Overlap::kKeep},
                                                  kTrialSeed, 0));
    ASSIGN_OR_RETURN(const detectors::gestalt::Levels levels,
                     detectors::gestalt::Search(scene.primitives, {}));
    efforts.push_back(levels[1].evaluations + levels[2].evaluations);
    runner::AddRow(
        table, absl::StrCat(count),
        {runner::NumberCell(efforts.back(), 0), runner::NumberCell(count * (count - 1.0), 0)});
  }
  runner::AddClaim(
      section,
      "From 100 primitives on, ten times as many cost the Gestalt search under 12 times the "
      "operations.",
      std::max(efforts[2] / efforts[1], efforts[3] / efforts[2]) < 12,
      absl::StrFormat("Factors of %.1f and %.1f", efforts[2] / efforts[1],
                      efforts[3] / efforts[2]));
  return absl::OkStatus();
}

absl::Status RunBreakdown(Context& context) {
  const std::vector<Factor> factors = Factors(context.settings().size);
  ASSIGN_OR_RETURN(const Trials trials, Trials::Make("breakdown", BreakdownConditions(factors),
                                                     context.BySize(15, 20, 200), {"one_point"}));
  std::vector<runner::Evaluation> evaluations;
  RETURN_IF_ERROR(
      trials.AddGestalt(context, kFromPrimitives, {{"primitives", "list"}}, evaluations));
  RETURN_IF_ERROR(trials.AddEveryDetector(context, {.smoke_s = 1, .default_s = 15}, evaluations));
  pb::Experiment& section = context.section();
  for (const Factor& factor : factors) {
    AddBreakdownCurves(
        evaluations, factor, factor.values,
        {.name = factor.name,
         .title = "Success against " + factor.name,
         .caption = "The share of scenes in which the detector's one point is under 20 "
                    "pixels from the centre, with Wilson's interval.",
         .x_label = factor.label,
         .y_label = "Success"},
        Success, section);
  }
  if (const runner::Evaluation* gestalt = runner::FindEvaluation(evaluations, kFromPrimitives)) {
    for (const Factor& factor : {factors[0], factors[1]}) AddBreakClaim(*gestalt, factor, section);
  }
  AddTimes(evaluations, factors[0], section);
  return AddEffort(section);
}

}  // namespace

Experiment Breakdown() {
  return {.name = "breakdown",
          .title = "Breakdown: where each detector stops working",
          .summary =
              "A ring of five spots, 80 pixels across, untilted and among 40 clutter items; then "
              "one thing "
              "at a time is made harder. Clutter is as large as the ring's spots, so a larger ring "
              "also "
              "means a more crowded image.",
          .run = RunBreakdown};
}

}  // namespace symbench::benchmark
