#include "reports/difference.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/hash.h"
#include "io/csv.h"
#include "io/estimate_text.h"
#include "reports/finding_text.h"
#include "reports/table_text.h"

namespace symbench::reports {
namespace {

// Something that a result states: as it is compared, and as it is shown where that is enough to
// tell two apart.
struct Fact {
  std::string exact = "absent";
  std::string shown = exact;
};

// By where they are stated.
template <typename Value>
using ByPlace = std::map<std::string, Value>;

// An experiment may run one detector on one set several times, so a repeated place is numbered.
template <typename Value>
void Add(ByPlace<Value>& values, const std::string& place, Value value) {
  std::string free = place;
  for (int copy = 2; values.contains(free); ++copy) free = absl::StrCat(place, " (", copy, ")");
  values[free] = std::move(value);
}

ByPlace<Fact> ProvenanceOf(const pb::Result& result) {
  const pb::Provenance& provenance = result.provenance();
  ByPlace<Fact> facts = {{"revision", {provenance.revision()}},
                         {"started", {provenance.started_utc()}},
                         {"processor", {provenance.cpu()}}};
  for (const pb::Setting& one : provenance.options())
    Add(facts, "option " + one.name(), {one.value()});
  for (const pb::Setting& one : provenance.libraries())
    Add(facts, "library " + one.name(), {one.value()});
  return facts;
}

ByPlace<const pb::Evaluation*> EvaluationsOf(const pb::Result& result) {
  ByPlace<const pb::Evaluation*> evaluations;
  for (const pb::Experiment& experiment : result.experiments()) {
    for (const pb::Evaluation& one : experiment.evaluations()) {
      Add(evaluations, absl::StrCat(experiment.name(), ": ", one.detector(), " on ", one.dataset()),
          &one);
    }
  }
  return evaluations;
}

Fact Hash(const std::string& hash) { return {hash, hash.substr(0, 16)}; }

ByPlace<Fact> InputsOf(const pb::Evaluation& evaluation, const std::string& place) {
  ByPlace<Fact> facts = {{place + ", its code", Hash(evaluation.detector_version())},
                         {place + ", data", Hash(evaluation.data_sha256())},
                         {place + ", images", {absl::StrCat(evaluation.images_size())}}};
  std::set<std::string> weights;
  for (const pb::Evaluation::Image& image : evaluation.images()) weights.insert(image.weights());
  facts[place + ", weights"] = Hash(Sha256(absl::StrJoin(weights, "\n")));
  std::set<std::string> metrics;
  for (const pb::Evaluation::Measure& measure : evaluation.measures())
    metrics.insert(measure.metric());
  facts[place + ", metrics"] = {absl::StrJoin(metrics, "; ")};
  return facts;
}

Fact CellFact(const pb::Cell& cell) {
  Fact fact{cell.text()};
  if (const pb::Estimate& estimate = cell.estimate(); cell.has_estimate()) {
    const std::string n = estimate.n() > 0 ? absl::StrCat(", n = ", estimate.n()) : "";
    fact = {
        absl::StrCat(estimate.has_value() ? io::CsvNumber(estimate.value()) : "undefined", " [",
                     io::CsvNumber(estimate.low()), ", ", io::CsvNumber(estimate.high()), "]", n),
        io::FormatEstimate(estimate) + n};
  }
  if (!cell.has_published()) return fact;
  const std::string verdict = absl::StrCat(" (published ", cell.published().value(), ", ",
                                           VerdictName(cell.published().verdict()), ")");
  return {fact.exact + verdict, fact.shown + verdict};
}

ByPlace<Fact> ConclusionsOf(const pb::Experiment& experiment) {
  ByPlace<Fact> facts;
  for (const pb::Finding& finding : experiment.findings()) {
    Add(facts, experiment.name() + ": " + finding.statement(),
        {std::string(OutcomeName(finding.outcome()))});
  }
  for (const pb::Claim& claim : experiment.claims()) {
    Add(facts, experiment.name() + ": " + claim.statement(), {claim.holds() ? "holds" : "fails"});
  }
  for (const pb::Table& table : experiment.tables()) {
    if (table.name().ends_with("time")) continue;
    for (const pb::Row& row : table.rows()) {
      for (int i = 0; i < std::min(row.cells_size(), table.columns_size()); ++i) {
        Add(facts,
            absl::StrCat(experiment.name(), ", ", table.name(), ": ", row.label(), ", ",
                         table.columns(i)),
            CellFact(row.cells(i)));
      }
    }
  }
  return facts;
}

ByPlace<const pb::Experiment*> ExperimentsRun(const pb::Result& result) {
  ByPlace<const pb::Experiment*> experiments;
  for (const pb::Experiment& one : result.experiments()) {
    if (one.not_run().empty()) Add(experiments, one.name(), &one);
  }
  return experiments;
}

pb::Table NewTable(const std::string& name, const std::string& title,
                   const std::vector<std::string>& columns = {"Before", "After"}) {
  pb::Table table;
  table.set_name(name);
  table.set_title(title);
  table.mutable_columns()->Assign(columns.begin(), columns.end());
  return table;
}

void AddRow(pb::Table& table, const std::string& label, const std::vector<std::string>& texts) {
  pb::Row& row = *table.add_rows();
  row.set_label(label);
  for (const std::string& text : texts) row.add_cells()->set_text(text);
}

void AddChanges(ByPlace<Fact> before, ByPlace<Fact> after, pb::Table& table) {
  for (const auto& [place, fact] : after) before[place];
  for (const auto& [place, old] : before) {
    const Fact& now = after[place];
    if (old.exact == now.exact) continue;
    const bool plain = old.shown != now.shown;
    AddRow(table, place, {plain ? old.shown : old.exact, plain ? now.shown : now.exact});
  }
}

// Calls `both` for what both have, and lists in `table` what only one has.
template <typename Value, typename Both>
void Pair(ByPlace<const Value*> before, ByPlace<const Value*> after, pb::Table& table, Both both) {
  for (const auto& [place, value] : after) before[place];
  for (const auto& [place, old] : before) {
    const Value* now = after[place];
    if (old != nullptr && now != nullptr) {
      both(place, *old, *now);
    } else {
      AddRow(table, place,
             {old != nullptr ? "run" : "not run", now != nullptr ? "run" : "not run"});
    }
  }
}

// By measure, and then by image.
std::map<std::string, ByPlace<double>> ScoresOf(const pb::Evaluation& evaluation) {
  std::map<std::string, ByPlace<double>> scores;
  for (const pb::Evaluation::Measure& measure : evaluation.measures()) {
    for (int i = 0; i < std::min(measure.per_image_size(), evaluation.images_size()); ++i) {
      scores[measure.name()][evaluation.images(i).name()] = measure.per_image(i);
    }
  }
  return scores;
}

void AddImageChanges(const std::string& place, ByPlace<double> before, const ByPlace<double>& after,
                     pb::Table& table) {
  int changed = 0;
  int lone = 0;
  double greatest = -1;
  std::string example;
  for (const auto& [image, now] : after) {
    const auto old = before.extract(image);
    lone += old.empty();
    if (old.empty() || old.mapped() == now || (std::isnan(old.mapped()) && std::isnan(now)))
      continue;
    ++changed;
    const double change = std::fmin(std::abs(now - old.mapped()), INFINITY);
    if (change <= greatest) continue;
    greatest = change;
    example = absl::StrFormat("%s: %.6g to %.6g", image, old.mapped(), now);
  }
  const int shared = static_cast<int>(after.size()) - lone;
  lone += static_cast<int>(before.size());
  if (changed + lone > 0)
    AddRow(table, place, {absl::StrCat(changed, " of ", shared), absl::StrCat(lone), example});
}

}  // namespace

Difference Differ(const pb::Result& before, const pb::Result& after) {
  pb::Table provenance = NewTable("provenance", "Provenance");
  pb::Table inputs = NewTable("inputs", "Code, weights and data");
  pb::Table runs = NewTable("runs", "What was run");
  pb::Table images =
      NewTable("images", "Scores of single images", {"Changed", "Only in one", "Greatest change"});
  pb::Table figures = NewTable("figures", "Figures, verdicts and claims");
  AddChanges(ProvenanceOf(before), ProvenanceOf(after), provenance);
  Pair(ExperimentsRun(before), ExperimentsRun(after), runs,
       [&](const std::string&, const pb::Experiment& old, const pb::Experiment& now) {
         AddChanges(ConclusionsOf(old), ConclusionsOf(now), figures);
       });
  Pair(EvaluationsOf(before), EvaluationsOf(after), runs,
       [&](const std::string& place, const pb::Evaluation& old, const pb::Evaluation& now) {
         AddChanges(InputsOf(old, place), InputsOf(now, place), inputs);
         auto old_scores = ScoresOf(old);
         auto new_scores = ScoresOf(now);
         for (const auto& [measure, scores] : new_scores) old_scores[measure];
         for (const auto& [measure, scores] : old_scores) {
           AddImageChanges(absl::StrCat(place, ", ", measure), scores, new_scores[measure], images);
         }
       });
  Difference difference{.same_scores =
                            runs.rows().empty() && images.rows().empty() && figures.rows().empty()};
  pb::Experiment& section = difference.section;
  section.set_name("difference");
  section.set_title("What differs between two results");
  section.set_summary(difference.same_scores ? "The scores are identical." : "The scores differ.");
  for (pb::Table* table : {&provenance, &inputs, &runs, &images, &figures}) {
    if (!table->rows().empty()) *section.add_tables() = std::move(*table);
  }
  return difference;
}

}  // namespace symbench::reports
