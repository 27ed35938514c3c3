#include "benchmark/ranking.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "benchmark/findings.h"
#include "benchmark/pix2per_paper.h"
#include "metrics/registry.h"
#include "runner/leads.h"

namespace symbench {
namespace {

struct Ranked {
  const Evaluation* evaluation = nullptr;
  bool contender = false;
  Estimate score{};

  double Order() const { return std::isnan(score.value) ? INFINITY : -score.value; }
};

std::string MainMeasure(const std::string& metric) {
  const std::vector<Measure> measures = (*FindMetric(metric))->make({})->Summarise({}).measures;
  return std::ranges::count(measures, metric, &Measure::name) > 0 ? metric : measures[0].name;
}

std::vector<Ranked> Rank(const Field& field, const std::string& measure) {
  std::vector<Ranked> ranked;
  ranked.reserve(field.entrants.size());
  for (const auto& [evaluation, contender] : field.entrants) {
    ranked.push_back({&evaluation, contender, Summary(evaluation, measure)});
  }
  std::ranges::sort(
      ranked, {}, [](const Ranked& one) { return std::pair(one.Order(), one.evaluation->name()); });
  return ranked;
}

void AddHumanLevel(pb::Table& table) {
  std::vector<pb::Cell> cells(table.columns_size());
  for (int i = 0; i < table.columns_size(); ++i) {
    if (table.columns(i) == "wf1_segments") cells[i] = NotRun(kOnePerson[2], kNoSingleBoxes);
  }
  if (std::ranges::any_of(cells, &pb::Cell::has_published)) {
    AddRow(table, "One participant", cells).set_kind(pb::Row::HUMAN);
  }
}

void AddRankingTable(const Field& field, const std::vector<Ranked>& ranked,
                     const std::vector<std::string>& measures, pb::Experiment& findings) {
  TableHead head{.name = "ranking",
                 .title = findings.title(),
                 .caption = absl::StrCat("Ranked by ", measures[0],
                                         ", with 95 % bootstrap intervals over images."),
                 .columns = measures};
  head.columns.insert(head.columns.begin(), "Rank");
  pb::Table& table = AddTable(findings, head);
  for (const Ranked& one : ranked) {
    const auto rank = 1 + std::ranges::count_if(ranked, [&](const Ranked& other) {
                        return other.Order() < one.Order();
                      });
    std::vector<pb::Cell> cells = {TextCell(std::isnan(one.score.value) ? "" : absl::StrCat(rank))};
    for (const std::string& measure : measures) {
      const bool measured =
          std::ranges::count(one.evaluation->measures, measure, &Measure::name) > 0;
      cells.push_back(measured ? EstimateCell(Summary(*one.evaluation, measure)) : TextCell(""));
    }
    AddRow(table, one.evaluation->candidate.info, cells);
  }
  for (const auto& [name, reason] : field.failures)
    AddRow(table, name, {TextCell("failed")}).set_note(reason);
  if (!ranked.empty() && ranked[0].evaluation->dataset->info().name == "pix2per")
    AddHumanLevel(table);
}

std::string Finding(const Estimate& lead) {
  return lead.low > 0 ? "ahead" : lead.high < 0 ? "behind" : "not separated";
}

void AddLeads(const std::vector<Ranked>& ranked, const std::string& measure,
              pb::Experiment& findings) {
  std::vector<Pairing> pairs;
  for (const Ranked& first : ranked) {
    for (const Ranked& second : ranked) {
      if (first.contender && (!second.contender || &first < &second)) {
        pairs.push_back({first.evaluation, second.evaluation});
      }
    }
  }
  if (pairs.empty()) return;
  pb::Table& table = AddTable(
      findings, {.name = "leads",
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
    if (second->name() == "label_prior" && lead.value <= 0 &&
        first->candidate.info.package.empty()) {
      findings.add_notes(absl::StrCat(first->name(),
                                      " does no better than a baseline that never looks at the "
                                      "picture. The command check looks for the usual slips."));
    }
  }
}

void AddTimes(const std::vector<Ranked>& ranked, const std::string& measure,
              pb::Experiment& findings) {
  const std::string how =
      "The median for an image, when its prediction was first computed: CPU time on one core, or "
      "for a program the time from question to answer.";
  pb::Table& table = AddTable(
      findings, {.name = "time", .title = "Time", .caption = how, .columns = {"Milliseconds"}});
  pb::Figure& figure =
      AddFigure(findings, {.name = "accuracy_against_time",
                           .title = "Accuracy against time",
                           .caption = how + " Blind baselines and folders have no time.",
                           .x_label = "Seconds an image",
                           .y_label = measure});
  figure.set_log_x(true);
  for (const Ranked& one : ranked) {
    const Candidate& candidate = one.evaluation->candidate;
    if (candidate.stored() || candidate.info.blind || one.score.n == 0) continue;
    const double seconds = Quantile(one.evaluation->cpu_seconds, 0.5);
    AddRow(table, candidate.info, {NumberCell(1000 * seconds, 1)});
    AddSeries(figure, candidate.info.name, {&seconds, 1}, {&one.score, 1});
  }
  if (!table.rows().empty()) return;
  findings.mutable_tables()->RemoveLast();
  findings.mutable_figures()->RemoveLast();
}

void AddScoresFigure(const std::vector<Ranked>& ranked, const std::string& measure,
                     pb::Experiment& findings) {
  pb::Figure& figure = AddFigure(
      findings,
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

void AddRanking(const Field& field, pb::Experiment& findings) {
  std::vector<std::string> measures;
  for (const std::string& metric : field.metrics) {
    const std::string measure = MainMeasure(metric);
    if (std::ranges::count(measures, measure) == 0) measures.push_back(measure);
  }
  const std::vector<Ranked> ranked = Rank(field, measures[0]);
  AddRankingTable(field, ranked, measures, findings);
  AddLeads(ranked, measures[0], findings);
  AddScoresFigure(ranked, measures[0], findings);
  AddTimes(ranked, measures[0], findings);
}

}  // namespace symbench
