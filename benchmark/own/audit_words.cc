#include "benchmark/own/audit_words.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace symbench::benchmark {
namespace {

// Smaller differences in a share are left to the tables.
constexpr double kNotable = 0.05;

bool Defined(const Estimate& estimate) { return !std::isnan(estimate.value); }
bool Clear(const Estimate& difference) { return difference.low > 0 || difference.high < 0; }

std::string Percent(const Estimate& share) {
  return absl::StrFormat("%.0f\u00A0%%", 100 * share.value);
}

// "a", "a and b", "a, b and c".
std::string Listed(std::vector<std::string> parts) {
  std::string last = std::move(parts.back());
  parts.pop_back();
  return parts.empty() ? last : absl::StrCat(absl::StrJoin(parts, ", "), " and ", last);
}

// Such as "closely (rank correlation 0.81)".
std::string Closeness(const Estimate& correlation, const human_studies::Ceiling& ceiling) {
  const char* const adverb = !Clear(correlation)
                                 ? "no better than chance, as far as these images show"
                             : correlation.value < 0    ? "the wrong way round"
                             : correlation.value < 0.35 ? "only weakly"
                             : correlation.value < 0.7  ? "moderately well"
                                                        : "closely";
  return absl::StrFormat(
      "%s (rank correlation %.2f%s)", adverb, correlation.value,
      Defined(ceiling.limit) ? absl::StrFormat(", of a possible %.2f", ceiling.limit.value) : "");
}

std::string RecallWords(const human_studies::AxisAgreement& agreement) {
  std::string words =
      absl::StrCat("finds ", Percent(agreement.recall), " of the axes that people see");
  const Estimate& weak = agreement.recall_by_votes.front();
  const Estimate& strong = agreement.recall_by_votes.back();
  if (Defined(weak) && Defined(strong)) {
    absl::StrAppend(&words, ": ", Percent(strong), " of those with ",
                    human_studies::kVoteLevels.back(), " votes or more, and ", Percent(weak),
                    " of those with under ", human_studies::kVoteLevels[1]);
  }
  if (Defined(agreement.best_is_seen)) {
    absl::StrAppend(&words, ". Its best axis is one that people drew in ",
                    Percent(agreement.best_is_seen), " of images");
  }
  return words + ".";
}

std::string BiasWords(const human_studies::AxisAgreement& agreement) {
  std::vector<std::string> biases;
  for (size_t i = 0; i < agreement.properties.size(); ++i) {
    const human_studies::PropertyAgreement& property = agreement.properties[i];
    if (!Clear(property.bias) || std::abs(property.bias.value) < kNotable) continue;
    biases.push_back(absl::StrCat(property.bias.value > 0 ? "more " : "fewer ",
                                  human_studies::AxisProperties()[i].name, " axes (",
                                  Percent(property.detector), " against ",
                                  biases.empty() ? "their " : "", Percent(property.people), ")"));
  }
  if (biases.empty()) {
    return "These images show no clear difference from people in the orientation, size or "
           "position of its axes.";
  }
  return absl::StrCat("Compared with people, it reports ", Listed(biases), ".");
}

// The kinds of axis of which it finds clearly fewer than of all axes.
std::string BlindSpotWords(const human_studies::AxisAgreement& agreement) {
  std::vector<std::string> spots;
  for (size_t i = 0; i < agreement.properties.size(); ++i) {
    const Estimate& recall = agreement.properties[i].recall;
    if (!(recall.high < agreement.recall.low && recall.value < agreement.recall.value - kNotable))
      continue;
    spots.push_back(absl::StrCat(human_studies::AxisProperties()[i].name, " ones (",
                                 Percent(recall), " found)"));
  }
  return spots.empty()
             ? ""
             : absl::StrCat("Of people's axes, it most often misses ", Listed(spots), ".");
}

std::string SubsetWords(const human_studies::AxisAgreement& agreement) {
  if (!agreement.subset_gap || !Defined(*agreement.subset_gap)) return "";
  const bool second_leads = agreement.subset_gap->value < 0;
  const human_studies::SubsetAgreement& better = agreement.subsets[second_leads ? 1 : 0];
  const human_studies::SubsetAgreement& worse = agreement.subsets[second_leads ? 0 : 1];
  const bool clear = Clear(*agreement.subset_gap);
  return absl::StrCat(clear ? "It does better on " : "It shows no clear gap between ", better.name,
                      " images (", Percent(better.recall), " found) ", clear ? "than on " : "and ",
                      worse.name, " images (", Percent(worse.recall), ").");
}

}  // namespace

std::vector<std::string> AxisWords(const human_studies::AxisAgreement& agreement,
                                   const human_studies::Ceiling& ceiling) {
  if (!Defined(agreement.recall)) return {"has no image on which people drew an axis."};
  if (!Defined(agreement.best_is_seen)) return {"reports no axis in any image."};
  std::vector<std::string> sentences = {RecallWords(agreement), BiasWords(agreement),
                                        BlindSpotWords(agreement), SubsetWords(agreement)};
  if (Defined(agreement.correlation)) {
    sentences.push_back(absl::StrCat("Its evidence for an axis tracks how many people saw it ",
                                     Closeness(agreement.correlation, ceiling), "."));
  }
  if (Defined(agreement.above_moved)) {
    sentences.push_back(absl::StrCat("It prefers a true axis to a slightly moved copy ",
                                     Percent(agreement.above_moved),
                                     " of the time, where chance is 50\u00A0%."));
  }
  std::erase(sentences, "");
  return sentences;
}

std::string RatingWords(const std::string& dataset, const human_studies::RatingAgreement& agreement,
                        const human_studies::Ceiling& ceiling) {
  if (!Defined(agreement.correlation)) {
    return absl::StrCat("has no correlation with the ratings of ", dataset,
                        ": its scores or the ratings never vary.");
  }
  return absl::StrCat("tracks how symmetric people rate the images of ", dataset, " ",
                      Closeness(agreement.correlation, ceiling), ".");
}

}  // namespace symbench::benchmark
