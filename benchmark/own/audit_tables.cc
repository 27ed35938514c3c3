#include "benchmark/own/audit_tables.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "benchmark/own/audit_galleries.h"
#include "benchmark/own/audit_words.h"
#include "core/status_macros.h"
#include "runner/result_builders.h"

namespace symbench::benchmark {
namespace {

using Audits = std::vector<human_studies::Audit>;

// A row for each audit, with the estimates that `row` gives for its position.
pb::Table& AddAuditTable(pb::Experiment& section, const runner::TableHead& head,
                         const Audits& audits, const std::function<std::vector<Estimate>(int)>& row,
                         int decimals = 3) {
  pb::Table& table = runner::AddTable(section, head);
  for (int i = 0; i < std::ssize(audits); ++i) {
    std::vector<pb::Cell> cells;
    for (const Estimate& estimate : row(i))
      cells.push_back(runner::EstimateCell(estimate, decimals));
    runner::AddRow(table, audits[i].detector, cells);
  }
  return table;
}

void AddCeilingRows(pb::Table& table, const human_studies::Ceiling& ceiling) {
  for (const auto& [label, estimate] :
       {std::pair("One half of the raters against the other", ceiling.split_half),
        std::pair("Ceiling", ceiling.limit)}) {
    std::vector<pb::Cell> cells(table.columns_size(), runner::TextCell(""));
    cells[0] = runner::EstimateCell(estimate);
    runner::AddRow(table, label, cells).set_kind(pb::Row::HUMAN);
  }
}

// The positions of the audits that look at the image, by falling `merit`.
std::vector<int> NotBlind(const Audits& audits, const std::function<double(int)>& merit) {
  std::vector<int> order;
  for (int i = 0; i < std::ssize(audits); ++i) {
    if (!audits[i].detector.blind && audits[i].size() > 0) order.push_back(i);
  }
  std::ranges::stable_sort(order, std::greater(), [&](int i) { return std::fmax(merit(i), -1); });
  return order;
}

// One detector gets a remark for each sentence, and several get a paragraph each.
void AddWords(Context& context, const Audits& audits, const std::vector<int>& not_blind,
              const std::function<std::vector<std::string>(int)>& sentences) {
  for (const int i : not_blind) {
    std::vector<std::string> words = sentences(i);
    words[0] = absl::StrCat(audits[i].detector.name, " ", words[0]);
    if (not_blind.size() > 1) words = {absl::StrJoin(words, " ")};
    for (const std::string& remark : words) context.Note(remark);
  }
}

// The pairs whose errors are most alike come first.
void AddLikeness(pb::Experiment& section, const runner::TableHead& head, const Audits& audits,
                 std::vector<int> not_blind,
                 const std::function<Estimate(const human_studies::Audit&,
                                              const human_studies::Audit&)>& likeness) {
  constexpr size_t kMaxPairs = 12;
  std::ranges::sort(not_blind);
  std::vector<std::pair<std::string, Estimate>> pairs;
  for (size_t i = 0; i < not_blind.size(); ++i) {
    for (size_t j = i + 1; j < not_blind.size(); ++j) {
      const human_studies::Audit& first = audits[not_blind[i]];
      const human_studies::Audit& second = audits[not_blind[j]];
      pairs.emplace_back(first.detector.name + " and " + second.detector.name,
                         likeness(first, second));
    }
  }
  if (pairs.empty()) return;
  std::ranges::stable_sort(pairs, std::greater(),
                           [](const auto& pair) { return std::fmax(pair.second.value, -2); });
  pb::Table& table = runner::AddTable(section, head);
  table.set_row_heading("Pair");
  if (pairs.size() > kMaxPairs) {
    absl::StrAppend(table.mutable_caption(), " The ", kMaxPairs, " most alike of ", pairs.size(),
                    " pairs.");
    pairs.resize(kMaxPairs);
  }
  for (const auto& [label, estimate] : pairs)
    runner::AddRow(table, label, {runner::EstimateCell(estimate)});
}

std::vector<std::string> VoteLevelNames() {
  std::vector<std::string> names;
  for (size_t i = 0; i + 1 < human_studies::kVoteLevels.size(); ++i) {
    names.push_back(absl::StrCat(human_studies::kVoteLevels[i], " to ",
                                 human_studies::kVoteLevels[i + 1] - 1, " votes"));
  }
  names.push_back(absl::StrCat(human_studies::kVoteLevels.back(), " or more"));
  return names;
}

void AddRecall(pb::Experiment& section, const Audits& audits,
               const std::vector<human_studies::AxisAgreement>& agreements) {
  runner::TableHead head{.name = "recall",
                         .title = "Recall by strength of agreement, and by kind of image",
                         .caption = "The share of people's axes that it finds.",
                         .columns = VoteLevelNames()};
  const std::vector<human_studies::SubsetAgreement>& subsets = agreements[0].subsets;
  for (const human_studies::SubsetAgreement& subset : subsets) head.columns.push_back(subset.name);
  AddAuditTable(
      section, head, audits,
      [&](int i) {
        const human_studies::AxisAgreement& own = agreements[i];
        std::vector<Estimate> row(own.recall_by_votes.begin(), own.recall_by_votes.end());
        for (const human_studies::SubsetAgreement& subset : subsets) {
          const auto found =
              std::ranges::find(own.subsets, subset.name, &human_studies::SubsetAgreement::name);
          row.push_back(found == own.subsets.end() ? Estimate{} : found->recall);
        }
        return row;
      },
      2);
}

void AddProperties(pb::Experiment& section, const Audits& audits,
                   const std::vector<human_studies::AxisAgreement>& agreements) {
  std::vector<std::string> names;
  std::vector<std::string> definitions;
  for (const human_studies::AxisProperty& property : human_studies::AxisProperties()) {
    names.emplace_back(property.column);
    definitions.push_back(absl::StrCat(property.column, ", ", property.definition));
  }
  const auto row_of = [&](Estimate human_studies::PropertyAgreement::* part) {
    return [&agreements, part](int i) {
      std::vector<Estimate> row;
      for (const human_studies::PropertyAgreement& property : agreements[i].properties)
        row.push_back(property.*part);
      return row;
    };
  };
  AddAuditTable(section,
                {.name = "bias",
                 .title = "Bias in orientation, size and position",
                 .caption = absl::StrCat(
                     "The share of its axes that are of a kind, less the share of people's. Each "
                     "image gives as many of its best axes as of people's most voted. Kinds: ",
                     absl::StrJoin(definitions, "; "), "."),
                 .columns = names},
                audits, row_of(&human_studies::PropertyAgreement::bias), 2);
  AddAuditTable(section,
                {.name = "recall_by_kind",
                 .title = "Recall by kind of axis",
                 .caption = "The share that it finds of people's axes of each kind.",
                 .columns = names},
                audits, row_of(&human_studies::PropertyAgreement::recall), 2);
}

void AddRecallFigure(pb::Experiment& section, const Audits& audits,
                     const std::vector<human_studies::AxisAgreement>& agreements) {
  pb::Figure& figure = runner::AddFigure(section, {.name = "recall",
                                                   .title = "Recall by strength of agreement",
                                                   .caption = "With 95 % intervals.",
                                                   .kind = pb::Figure::INTERVALS,
                                                   .x_label = "Share of people's axes found"});
  for (const human_studies::Audit& audit : audits) figure.add_categories(audit.detector.name);
  const std::vector<std::string> names = VoteLevelNames();
  for (size_t level = 0; level < names.size(); ++level) {
    std::vector<Estimate> recalls;
    recalls.reserve(agreements.size());
    for (const human_studies::AxisAgreement& own : agreements)
      recalls.push_back(own.recall_by_votes[level]);
    runner::AddSeries(figure, names[level], {}, recalls);
  }
}

pb::Table& AddOverview(pb::Experiment& section, const Audits& audits,
                       const std::vector<human_studies::AxisAgreement>& agreements) {
  return AddAuditTable(
      section,
      {.name = "agreement",
       .title = "Agreement with the axes that people draw",
       .caption = "Evidence is the mean of a detector's map along a person's axis; correlations "
                  "are Spearman's. An axis is found if one of the detector's ten best is within "
                  "10° of it, with its midpoint within a fifth of the shorter length. A moved axis "
                  "is shifted by 2.5 % of the diagonal or rotated by 10°, and chance there is 0.5.",
       .columns = {"Evidence against votes", "The same within an image", "Axes found",
                   "Its best axis is one of people's", "True axis above a moved one"}},
      audits, [&](int i) -> std::vector<Estimate> {
        const human_studies::AxisAgreement& own = agreements[i];
        return {own.correlation, own.within_image, own.recall, own.best_is_seen, own.above_moved};
      });
}

}  // namespace

absl::StatusOr<human_studies::Audit> AuditOn(Context& context, const runner::Method& method,
                                             const datasets::DatasetPtr& images) {
  return human_studies::RunAudit([&](const metrics::Metric& metric) {
    return context.EvaluateWith(method, images, {&metric});
  });
}

absl::StatusOr<Audits> AuditAll(Context& context, const datasets::DatasetPtr& images,
                                const Budget& budget) {
  const auto serves = [&](const DetectorInfo& detector) {
    // The prior is learned from labelled axes.
    return detector.finds_axes && (detector.name != "label_prior" || images->info().labels_axes);
  };
  ASSIGN_OR_RETURN(const std::vector<runner::Method> methods,
                   context.PrepareAll(images, budget, serves));
  Audits audits;
  for (const runner::Method& method : methods) {
    ASSIGN_OR_RETURN(audits.emplace_back(), AuditOn(context, method, images));
  }
  return audits;
}

absl::Status AddAxisAudit(Context& context, const human_studies::Study& study, const Audits& audits,
                          int galleries) {
  pb::Experiment& section = context.section();
  std::vector<human_studies::AxisAgreement> agreements(audits.size());
  RETURN_IF_ERROR(
      runner::ForEachItem("intervals", std::ssize(audits), context.settings().work, [&](int i) {
        agreements[i] = human_studies::AgreeOnAxes(audits[i]);
        return absl::OkStatus();
      }));
  ASSIGN_OR_RETURN(const std::vector<human_studies::ImageRatings> votes,
                   human_studies::VotesByRater(study));
  const human_studies::Ceiling ceiling = human_studies::NoiseCeiling(
      votes, study.dataset->size(), human_studies::Correlation::kSpearman);

  std::vector<int> not_blind = NotBlind(audits, [&](int i) { return agreements[i].recall.value; });
  AddWords(context, audits, not_blind, [&](int i) { return AxisWords(agreements[i], ceiling); });
  pb::Table& overview = AddOverview(section, audits, agreements);
  if (study.boxes) {
    AddCeilingRows(overview, ceiling);
  } else {
    overview.mutable_caption()->append(" There is no ceiling, since who voted is not known.");
  }
  AddRecall(section, audits, agreements);
  AddProperties(section, audits, agreements);
  AddRecallFigure(section, audits, agreements);
  AddLikeness(section,
              {.name = "same_misses",
               .title = "Which detectors miss the same axes",
               .caption = "0 is what chance gives, and 1 is the very same misses.",
               .columns = {"Cohen's kappa"}},
              audits, not_blind, human_studies::SameMisses);
  not_blind.resize(std::min<size_t>(not_blind.size(), galleries));
  for (const int i : not_blind) RETURN_IF_ERROR(AddAxisGalleries(section, audits[i]));
  return absl::OkStatus();
}

absl::Status AddRatingAudit(Context& context, const human_studies::Study& study,
                            const Audits& audits, int galleries) {
  pb::Experiment& section = context.section();
  std::vector<human_studies::RatingAgreement> agreements;
  for (const human_studies::Audit& audit : audits)
    agreements.push_back(human_studies::AgreeOnRatings(audit, study));
  const datasets::DatasetPtr rated = human_studies::RatedImages(study);
  const human_studies::Ceiling ceiling =
      human_studies::NoiseCeiling(human_studies::RatingsOf(study, *rated), rated->size(),
                                  human_studies::Correlation::kSpearman);

  std::vector<int> not_blind =
      NotBlind(audits, [&](int i) { return agreements[i].correlation.value; });
  AddWords(context, audits, not_blind, [&](int i) {
    return std::vector{RatingWords(study.dataset->info().name, agreements[i], ceiling)};
  });
  AddCeilingRows(
      AddAuditTable(section,
                    {.name = "ratings",
                     .title = "Agreement with ratings: " + study.dataset->info().name,
                     .caption = "The score of a detector's best axis against the mean rating. The "
                                "ceiling is what a perfect model would reach with these raters.",
                     .columns = {"Spearman's correlation"}},
                    audits, [&](int i) { return std::vector{agreements[i].correlation}; }),
      ceiling);
  AddLikeness(section,
              {.name = "same_departures",
               .title = "Which detectors depart from the ratings in the same way",
               .caption = "Of their scores, given people's ratings. 0 is independent errors.",
               .columns = {"Partial rank correlation"}},
              audits, not_blind, [&](const human_studies::Audit& a, const human_studies::Audit& b) {
                return human_studies::SameDepartures(a, b, study);
              });
  not_blind.resize(std::min<size_t>(not_blind.size(), galleries));
  for (const int i : not_blind) {
    RETURN_IF_ERROR(AddRatingGalleries(section, audits[i], agreements[i]));
  }
  return absl::OkStatus();
}

}  // namespace symbench::benchmark
