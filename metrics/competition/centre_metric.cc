#include "metrics/competition/centre_metric.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/centre_peaks.h"
#include "metrics/competition/sweep.h"

namespace symbench::metrics {
namespace {

constexpr double kRadiusTolerance = 0.2;

// These counts follow the packed assignments in a tally.
enum Extra { kRadiiRight, kRadiiStated, kOrdersRight, kOrdersStated, kExtras };

// A hit may describe any of the true centres that were merged into the one that it claims.
void CountExtras(const Centre& hit, Point claimed, const Truth& truth, const CentreRule& rule,
                 std::array<double, kExtras>& counts) {
  std::array<bool, kExtras> holds{};
  for (const Centre& centre : truth.centres) {
    if (!Match(rule, centre.position, claimed, truth.size)) continue;
    if (hit.radius_px > 0 && centre.radius_px > 0) {
      holds[kRadiiStated] = true;
      holds[kRadiiRight] |=
          std::abs(hit.radius_px - centre.radius_px) <= kRadiusTolerance * centre.radius_px;
    }
    if (hit.order > 0 && centre.order > 0) {
      holds[kOrdersStated] = true;
      holds[kOrdersRight] |= hit.order == centre.order;
    }
  }
  for (int i = 0; i < kExtras; ++i) counts[i] += holds[i] ? 1 : 0;
}

class CentreMetric : public Metric {
 public:
  CentreMetric(const CentreRule& rule, Duplicates duplicates)
      : rule_(rule), duplicates_(duplicates), name_(Suffix(rule.name, duplicates)) {}

  std::string Id() const override {
    return absl::StrFormat("%s v1 (%g of the shorter side)", name_, rule_.fraction);
  }

  absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                            const Truth& truth) const override {
    const std::vector<Centre> centres = CentresOf(prediction);
    const std::vector<Centre> merged = MergeConcentric(truth, rule_);
    const std::vector<Assignment> assignments = AssignCentres(centres, truth, rule_, duplicates_);
    std::vector<double> scores;
    std::array<double, kExtras> extras{};
    for (size_t i = 0; i < centres.size(); ++i) {
      scores.push_back(centres[i].score);
      if (assignments[i].outcome != Assignment::Outcome::kHit) continue;
      CountExtras(centres[i], merged[assignments[i].truth].position, truth, rule_, extras);
    }
    std::vector<double> tally = PackAssignments(std::ssize(merged), scores, assignments);
    tally.insert(tally.end(), extras.begin(), extras.end());
    return tally;
  }

  Scores Summarise(std::span<const ImageTally> tallies) const override {
    std::vector<ImageTally> assigned(tallies.begin(), tallies.end());
    std::array<std::vector<double>, kExtras> extras;
    for (ImageTally& tally : assigned) {
      const size_t first = tally.values.size() - kExtras;
      for (int i = 0; i < kExtras; ++i) extras[i].push_back(tally.values[first + i]);
      tally.values.resize(first);
    }
    Scores scores = SummariseAssignments(assigned, name_);
    scores.measures.push_back(
        PooledShare(absl::StrCat("radius_", name_), extras[kRadiiRight], extras[kRadiiStated]));
    scores.measures.push_back(
        PooledShare(absl::StrCat("order_", name_), extras[kOrdersRight], extras[kOrdersStated]));
    return scores;
  }

 private:
  CentreRule rule_;
  Duplicates duplicates_;
  std::string name_;
};

}  // namespace

std::vector<Centre> MergeConcentric(const Truth& truth, const CentreRule& rule) {
  std::vector<Centre> largest_first = truth.centres;
  std::ranges::sort(largest_first, {}, [](const Centre& centre) {
    return std::tuple(-centre.radius_px, centre.position.x, centre.position.y);
  });
  std::vector<Centre> merged;
  for (const Centre& centre : largest_first) {
    const auto concentric = [&](const Centre& kept) {
      return Match(rule, centre.position, kept.position, truth.size).has_value();
    };
    if (std::ranges::none_of(merged, concentric)) merged.push_back(centre);
  }
  return merged;
}

std::vector<Assignment> AssignCentres(std::span<const Centre> centres, const Truth& truth,
                                      const CentreRule& rule, Duplicates duplicates) {
  const std::vector<Centre> merged = MergeConcentric(truth, rule);
  const auto match = [&](int detection, const Centre& other) {
    return Match(rule, centres[detection].position, other.position, truth.size);
  };
  return Assign({.detections = static_cast<int>(centres.size()),
                 .truths = static_cast<int>(merged.size()),
                 .match = [&](int i, int j) { return match(i, merged[j]); },
                 .repeats = [&](int i, int j) { return match(i, centres[j]).has_value(); }},
                duplicates);
}

std::unique_ptr<Metric> MakeCentreMetric(const CentreRule& rule, Duplicates duplicates) {
  return std::make_unique<CentreMetric>(rule, duplicates);
}

}  // namespace symbench::metrics
