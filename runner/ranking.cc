#include "runner/ranking.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "datasets/pix2per.h"
#include "metrics/registry.h"
#include "runner/leads.h"
#include "runner/result_builders.h"

namespace symbench::runner {
namespace {

struct Ranked {
  const Evaluation* evaluation = nullptr;
  bool under_test = false;
  Estimate score{};
  bool complete =
      true;  // Whether it has as many images as any other. Only then do the means compare.

  bool HasRank() const { return complete && !std::isnan(score.value); }
  double Order() const { return HasRank() ? -score.value : INFINITY; }
};

std::string MainMeasure(const std::string& metric) {
  const std::vector<metrics::Measure> measures =
      (*metrics::FindMetric(metric))->make({})->Summarise({}).measures;
  return std::ranges::count(measures, metric, &metrics::Measure::name) > 0 ? metric
                                                                           : measures[0].name;
}

std::vector<Ranked> Rank(const ComparisonScores& scores, const std::string& measure) {
  std::vector<Ranked> ranked;
  ranked.reserve(scores.methods.size());
  for (const auto& [evaluation, under_test] : scores.methods) {
    ranked.push_back({&evaluation, under_test, Summary(evaluation, measure)});
  }
  int images = 0;
  for (const Ranked& one : ranked) images = std::max(images, one.evaluation->dataset->size());
  for (Ranked& one : ranked) one.complete = one.evaluation->dataset->size() == images;
  std::ranges::sort(
      ranked, {}, [](const Ranked& one) { return std::pair(one.Order(), one.evaluation->name()); });
  return ranked;
}

void AddHumanLevel(pb::Table& table) {
  std::vector<pb::Cell> cells(table.columns_size());
  for (int i = 0; i < table.columns_size(); ++i) {
    if (table.columns(i) == "wf1_segments")
      cells[i] = NotRun(datasets::kOnePerson[2], datasets::kNoSingleBoxes);
  }
  if (std::ranges::any_of(cells, &pb::Cell::has_published)) {
    AddRow(table, "One participant", cells).set_kind(pb::Row::HUMAN);
  }
}

void AddRankingTable(const ComparisonScores& scores, const std::vector<Ranked>& ranked,
                     const std::vector<std::string>& measures, pb::Experiment& section) {
  TableHead head{.name = "ranking",
                 .title = section.title(),
                 .caption = absl::StrCat("Ranked by ", measures[0],
                                         ", with 95 % bootstrap intervals over images."),
                 .columns = measures};
  head.columns.insert(head.columns.begin(), "Rank");
  pb::Table& table = AddTable(section, head);
  for (const Ranked& one : ranked) {
    const auto rank = 1 + std::ranges::count_if(ranked, [&](const Ranked& other) {
                        return other.Order() < one.Order();
                      });
    std::vector<pb::Cell> cells = {TextCell(one.HasRank() ? absl::StrCat(rank) : "")};
    for (const std::string& measure : measures) {
      const bool measured =
          std::ranges::count(one.evaluation->measures, measure, &metrics::Measure::name) > 0;
      cells.push_back(measured ? EstimateCell(Summary(*one.evaluation, measure)) : TextCell(""));
    }
    pb::Row& row = AddRow(table, one.evaluation->method.info, cells);
    if (!one.complete)
      row.set_note(
          absl::StrCat(row.note(), row.note().empty() ? "" : " ",
                       "Scored on fewer images, and so not ranked. See the paired differences."));
  }
  for (const auto& [name, reason] : scores.failures)
    AddRow(table, name, {TextCell("failed")}).set_note(reason);
  for (const auto& [name, reason] : scores.absent)
    AddRow(table, name, {TextCell("not run")}).set_note(reason);
  if (!ranked.empty() && ranked[0].evaluation->dataset->info().name == "pix2per")
    AddHumanLevel(table);
}

std::string Finding(const Estimate& lead) {
  return lead.low > 0 ? "ahead" : lead.high < 0 ? "behind" : "not separated";
}

void AddLeads(const std::vector<Ranked>& ranked, const std::string& measure,
              pb::Experiment& section) {
  std::vector<Pairing> pairs;
  for (const Ranked& first : ranked) {
    for (const Ranked& second : ranked) {
      if (first.under_test && (!second.under_test || &first < &second)) {
        pairs.push_back({first.evaluation, second.evaluation});
      }
    }
  }
  if (pairs.empty()) return;
  pb::Table& table = AddTable(
      section, {.name = "leads",
                .title = "Paired differences in " + measure,
                .caption = absl::StrCat("On the images that both have. The ", pairs.size(),
                                        " intervals are corrected for many comparisons (bootstrap "
                                        "max-T), so that all hold together at 95 %."),
                .row_heading = "Pair",
                .columns = {"Difference", "The first is"}});
  for (size_t i = 0; const Estimate& lead : SimultaneousLeads(pairs, measure)) {
    const auto [first, second] = pairs[i++];
    AddRow(table, absl::StrCat(first->name(), " vs ", second->name()),
           {EstimateCell(lead), TextCell(Finding(lead))});
    if (second->name() == "label_prior" && lead.value <= 0 && first->method.info.package.empty()) {
      section.add_notes(absl::StrCat(first->name(),
                                     " does no better than a baseline that never looks at the "
                                     "image. The command check looks for the usual mistakes."));
    }
  }
}

void AddTimes(const std::vector<Ranked>& ranked, const std::string& measure,
              pb::Experiment& section) {
  const std::string how =
      "The median for an image, when its prediction was first computed: CPU time on one core, or "
      "for a program the time from question to answer.";
  pb::Table& table = AddTable(
      section, {.name = "time", .title = "Time", .caption = how, .columns = {"Milliseconds"}});
  pb::Figure& figure =
      AddFigure(section, {.name = "accuracy_against_time",
                          .title = "Accuracy against time",
                          .caption = how + " Blind baselines and folders have no time.",
                          .x_label = "Seconds an image",
                          .y_label = measure});
  figure.set_log_x(true);
  for (const Ranked& one : ranked) {
    const Method& method = one.evaluation->method;
    if (method.stored() || method.info.blind || one.score.n == 0) continue;
    const double seconds = Quantile(one.evaluation->cpu_seconds, 0.5);
    AddRow(table, method.info, {NumberCell(1000 * seconds, 1)});
    AddSeries(figure, method.info.name, {&seconds, 1}, {&one.score, 1});
  }
  if (!table.rows().empty()) return;
  section.mutable_tables()->RemoveLast();
  section.mutable_figures()->RemoveLast();
}

void AddScoresFigure(const std::vector<Ranked>& ranked, const std::string& measure,
                     pb::Experiment& section) {
  pb::Figure& figure = AddFigure(
      section,
      {.name = "scores",
       .title = "Scores",
       .caption = "Intervals that overlap may still hide a steady difference: see the pairs.",
       .kind = pb::Figure::INTERVALS,
       .x_label = measure});
  std::vector<Estimate> scores;
  for (const Ranked& one : ranked) {
    figure.add_categories(one.evaluation->name());
    scores.push_back(one.score);
  }
  AddSeries(figure, measure, {}, scores);
}

}  // namespace

void AddRanking(const ComparisonScores& scores, pb::Experiment& section) {
  std::vector<std::string> measures;
  for (const std::string& metric : scores.metrics) {
    const std::string measure = MainMeasure(metric);
    if (std::ranges::count(measures, measure) == 0) measures.push_back(measure);
  }
  const std::vector<Ranked> ranked = Rank(scores, measures[0]);
  AddRankingTable(scores, ranked, measures, section);
  AddLeads(ranked, measures[0], section);
  AddScoresFigure(ranked, measures[0], section);
  AddTimes(ranked, measures[0], section);
}

}  // namespace symbench::runner
