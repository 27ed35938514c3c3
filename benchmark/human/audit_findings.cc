#include "benchmark/human/audit_findings.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "benchmark/findings.h"
#include "benchmark/human/audit_galleries.h"
#include "benchmark/human/audit_words.h"
#include "core/status_macros.h"

namespace symbench {
namespace {

using Audits = std::vector<Audit>;

// A row for each audit, with the estimates that `row` gives for its position.
pb::Table& AddAuditTable(pb::Experiment& findings, const TableHead& head, const Audits& audits,
                         const std::function<std::vector<Estimate>(int)>& row, int decimals = 3) {
  pb::Table& table = AddTable(findings, head);
  for (int i = 0; i < std::ssize(audits); ++i) {
    std::vector<pb::Cell> cells;
    for (const Estimate& estimate : row(i)) cells.push_back(EstimateCell(estimate, decimals));
    AddRow(table, audits[i].detector, cells);
  }
  return table;
}

void AddCeilingRows(pb::Table& table, const Ceiling& ceiling) {
  for (const auto& [label, estimate] :
       {std::pair("One half of the raters against the other", ceiling.split_half),
        std::pair("Ceiling", ceiling.limit)}) {
    std::vector<pb::Cell> cells(table.columns_size(), TextCell(""));
    cells[0] = EstimateCell(estimate);
    AddRow(table, label, cells).set_kind(pb::Row::HUMAN);
  }
}

// The positions of the audits that look at the picture, by falling `merit`.
std::vector<int> Sighted(const Audits& audits, const std::function<double(int)>& merit) {
  std::vector<int> order;
  for (int i = 0; i < std::ssize(audits); ++i) {
    if (!audits[i].detector.blind && audits[i].size() > 0) order.push_back(i);
  }
  std::ranges::stable_sort(order, std::greater(), [&](int i) { return std::fmax(merit(i), -1); });
  return order;
}

// One detector gets a remark for each sentence, and several get a paragraph each.
void AddWords(Workbench& bench, const Audits& audits, const std::vector<int>& sighted,
              const std::function<std::vector<std::string>(int)>& sentences) {
  for (const int i : sighted) {
    std::vector<std::string> words = sentences(i);
    words[0] = absl::StrCat(audits[i].detector.name, " ", words[0]);
    if (sighted.size() > 1) words = {absl::StrJoin(words, " ")};
    for (const std::string& remark : words) bench.Note(remark);
  }
}

// The pairs whose errors are most alike come first.
void AddLikeness(pb::Experiment& findings, const TableHead& head, const Audits& audits,
                 std::vector<int> sighted,
                 const std::function<Estimate(const Audit&, const Audit&)>& likeness) {
  constexpr size_t kMostPairs = 12;
  std::ranges::sort(sighted);
  std::vector<std::pair<std::string, Estimate>> pairs;
  for (size_t i = 0; i < sighted.size(); ++i) {
    for (size_t j = i + 1; j < sighted.size(); ++j) {
      const Audit& first = audits[sighted[i]];
      const Audit& second = audits[sighted[j]];
      pairs.emplace_back(first.detector.name + " and " + second.detector.name,
                         likeness(first, second));
    }
  }
  if (pairs.empty()) return;
  std::ranges::stable_sort(pairs, std::greater(),
                           [](const auto& pair) { return std::fmax(pair.second.value, -2); });
  pb::Table& table = AddTable(findings, head);
  table.set_row_heading("Pair");
  if (pairs.size() > kMostPairs) {
    absl::StrAppend(table.mutable_caption(), " The ", kMostPairs, " most alike of ", pairs.size(),
                    " pairs.");
    pairs.resize(kMostPairs);
  }
  for (const auto& [label, estimate] : pairs) AddRow(table, label, {EstimateCell(estimate)});
}

std::vector<std::string> VoteLevelNames() {
  std::vector<std::string> names;
  for (size_t i = 0; i + 1 < kVoteLevels.size(); ++i) {
    names.push_back(absl::StrCat(kVoteLevels[i], " to ", kVoteLevels[i + 1] - 1, " votes"));
  }
  names.push_back(absl::StrCat(kVoteLevels.back(), " or more"));
  return names;
}

void AddRecall(pb::Experiment& findings, const Audits& audits,
               const std::vector<AxisAgreement>& agreements) {
  TableHead head{.name = "recall",
                 .title = "Recall by strength of agreement, and by kind of picture",
                 .caption = "The share of people's axes that it finds.",
                 .columns = VoteLevelNames()};
  const std::vector<SubsetAgreement>& subsets = agreements[0].subsets;
  for (const SubsetAgreement& subset : subsets) head.columns.push_back(subset.name);
  AddAuditTable(
      findings, head, audits,
      [&](int i) {
        const AxisAgreement& own = agreements[i];
        std::vector<Estimate> row(own.recall_by_votes.begin(), own.recall_by_votes.end());
        for (const SubsetAgreement& subset : subsets) {
          const auto found = std::ranges::find(own.subsets, subset.name, &SubsetAgreement::name);
          row.push_back(found == own.subsets.end() ? Estimate{} : found->recall);
        }
        return row;
      },
      2);
}

void AddTraits(pb::Experiment& findings, const Audits& audits,
               const std::vector<AxisAgreement>& agreements) {
  std::vector<std::string> names;
  std::vector<std::string> definitions;
  for (const Trait& trait : Traits()) {
    names.emplace_back(trait.name);
    definitions.push_back(absl::StrCat(trait.name, ", ", trait.definition));
  }
  const auto row_of = [&](Estimate TraitAgreement::* part) {
    return [&agreements, part](int i) {
      std::vector<Estimate> row;
      for (const TraitAgreement& trait : agreements[i].traits) row.push_back(trait.*part);
      return row;
    };
  };
  AddAuditTable(findings,
                {.name = "bias",
                 .title = "Bias in orientation, size and position",
                 .caption = absl::StrCat(
                     "The share of its axes that are of a kind, less the share of people's. Each "
                     "image gives as many of its best axes as of people's most voted. Kinds: ",
                     absl::StrJoin(definitions, "; "), "."),
                 .columns = names},
                audits, row_of(&TraitAgreement::bias), 2);
  AddAuditTable(findings,
                {.name = "recall_by_kind",
                 .title = "Recall by kind of axis",
                 .caption = "The share that it finds of people's axes of each kind.",
                 .columns = names},
                audits, row_of(&TraitAgreement::recall), 2);
}

void AddRecallFigure(pb::Experiment& findings, const Audits& audits,
                     const std::vector<AxisAgreement>& agreements) {
  pb::Figure& figure = AddFigure(findings, {.name = "recall",
                                            .title = "Recall by strength of agreement",
                                            .caption = "With 95 % intervals.",
                                            .kind = pb::Figure::INTERVALS,
                                            .x_label = "Share of people's axes found"});
  for (const Audit& audit : audits) figure.add_categories(audit.detector.name);
  const std::vector<std::string> names = VoteLevelNames();
  for (size_t level = 0; level < names.size(); ++level) {
    std::vector<Estimate> recalls;
    recalls.reserve(agreements.size());
    for (const AxisAgreement& own : agreements) recalls.push_back(own.recall_by_votes[level]);
    AddSeries(figure, names[level], {}, recalls);
  }
}

pb::Table& AddOverview(pb::Experiment& findings, const Audits& audits,
                       const std::vector<AxisAgreement>& agreements) {
  return AddAuditTable(
      findings,
      {.name = "agreement",
       .title = "Agreement with the axes that people draw",
       .caption = "Evidence is the mean of a detector's map along a person's axis; correlations "
                  "are Spearman's. An axis is found if one of the detector's ten best is within "
                  "10° of it, with its midpoint within a fifth of the shorter length. A moved axis "
                  "is shifted by 2.5 % of the diagonal or turned by 10°, and chance there is 0.5.",
       .columns = {"Evidence against votes", "The same within an image", "Axes found",
                   "Its best axis is one of people's", "True axis above a moved one"}},
      audits, [&](int i) -> std::vector<Estimate> {
        const AxisAgreement& own = agreements[i];
        return {own.correlation, own.within_image, own.recall, own.best_is_seen, own.above_moved};
      });
}

}  // namespace

absl::StatusOr<Audit> AuditOn(Workbench& bench, const Candidate& candidate,
                              const DatasetPtr& images) {
  return RunAudit(
      [&](const Metric& metric) { return bench.EvaluateWith(candidate, images, {&metric}); });
}

absl::StatusOr<Audits> AuditAll(Workbench& bench, const DatasetPtr& images, const Budget& budget) {
  Audits audits;
  for (const DetectorInfo& detector : bench.Detectors()) {
    // The prior is learned from labelled axes.
    if (!detector.finds_axes || (detector.name == "label_prior" && !images->info().labels_axes)) {
      continue;
    }
    ASSIGN_OR_RETURN(const std::optional<Candidate> candidate,
                     bench.Prepare(detector.name, {.dataset = images}));
    if (!candidate) continue;
    const int count = bench.SampleSize(detector, budget, images->size());
    ASSIGN_OR_RETURN(audits.emplace_back(), AuditOn(bench, *candidate, FixedSample(images, count)));
  }
  return audits;
}

absl::Status AddAxisAudit(Workbench& bench, const Study& study, const Audits& audits,
                          int galleries) {
  pb::Experiment& findings = bench.findings();
  std::vector<AxisAgreement> agreements(audits.size());
  RETURN_IF_ERROR(ForEachItem("intervals", std::ssize(audits), bench.settings().work, [&](int i) {
    agreements[i] = AgreeOnAxes(audits[i]);
    return absl::OkStatus();
  }));
  ASSIGN_OR_RETURN(const std::vector<Judged> votes, VotesByRater(study));
  const Ceiling ceiling = NoiseCeiling(votes, study.dataset->size(), Correlation::kSpearman);

  std::vector<int> sighted = Sighted(audits, [&](int i) { return agreements[i].recall.value; });
  AddWords(bench, audits, sighted, [&](int i) { return AxisWords(agreements[i], ceiling); });
  pb::Table& overview = AddOverview(findings, audits, agreements);
  if (study.boxes) {
    AddCeilingRows(overview, ceiling);
  } else {
    overview.mutable_caption()->append(" There is no ceiling, since who voted is not known.");
  }
  AddRecall(findings, audits, agreements);
  AddTraits(findings, audits, agreements);
  AddRecallFigure(findings, audits, agreements);
  AddLikeness(findings,
              {.name = "same_misses",
               .title = "Which detectors miss the same axes",
               .caption = "0 is what chance gives, and 1 is the very same misses.",
               .columns = {"Cohen's kappa"}},
              audits, sighted, SameMisses);
  sighted.resize(std::min<size_t>(sighted.size(), galleries));
  for (const int i : sighted) RETURN_IF_ERROR(AddAxisGalleries(findings, audits[i]));
  return absl::OkStatus();
}

absl::Status AddRatingAudit(Workbench& bench, const Study& study, const Audits& audits,
                            int galleries) {
  pb::Experiment& findings = bench.findings();
  std::vector<RatingAgreement> agreements;
  for (const Audit& audit : audits) agreements.push_back(AgreeOnRatings(audit, study));
  const DatasetPtr rated = RatedImages(study);
  const Ceiling ceiling =
      NoiseCeiling(RatingsOf(study, *rated), rated->size(), Correlation::kSpearman);

  std::vector<int> sighted =
      Sighted(audits, [&](int i) { return agreements[i].correlation.value; });
  AddWords(bench, audits, sighted, [&](int i) {
    return std::vector{RatingWords(study.dataset->info().name, agreements[i], ceiling)};
  });
  AddCeilingRows(
      AddAuditTable(findings,
                    {.name = "ratings",
                     .title = "Agreement with ratings: " + study.dataset->info().name,
                     .caption = "The score of a detector's best axis against the mean rating. The "
                                "ceiling is what a perfect model would reach with these raters.",
                     .columns = {"Spearman's correlation"}},
                    audits, [&](int i) { return std::vector{agreements[i].correlation}; }),
      ceiling);
  AddLikeness(findings,
              {.name = "same_departures",
               .title = "Which detectors depart from the ratings in the same way",
               .caption = "Of their scores, given people's ratings. 0 is independent errors.",
               .columns = {"Partial rank correlation"}},
              audits, sighted,
              [&](const Audit& a, const Audit& b) { return SameDepartures(a, b, study); });
  sighted.resize(std::min<size_t>(sighted.size(), galleries));
  for (const int i : sighted) {
    RETURN_IF_ERROR(AddRatingGalleries(findings, audits[i], agreements[i]));
  }
  return absl::OkStatus();
}

}  // namespace symbench
