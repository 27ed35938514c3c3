#include "human_studies/audit/axis_agreement.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "human_studies/correlation.h"

namespace symbench::human_studies {
namespace {

double TiltDeg(const Segment& axis) { return std::abs(Degrees(Orientation(axis)) - 90); }
double Diagonal(cv::Size size) { return std::hypot(size.width, size.height); }

// The mean of `value`, which may be undefined, over people's axes.
template <typename Value>
Statistic OverSeen(const Audit& audit, const Value& value) {
  std::vector<Observation> values;
  for (int i = 0; i < audit.size(); ++i) {
    for (const SeenAxis& axis : audit.images[i].people) {
      values.push_back({.image = i, .y = value(axis, i)});
    }
  }
  return MeanOf(values);
}

template <typename Filter>
Statistic Recall(const Audit& audit, const Filter& counts) {
  return OverSeen(audit, [&](const SeenAxis& axis, int image) {
    return counts(axis, image) ? axis.found : kUndefined;
  });
}

PropertyAgreement AgreeOn(const AxisProperty& property, const Audit& audit) {
  std::vector<Observation> people;
  std::vector<Observation> detector;
  for (int i = 0; i < audit.size(); ++i) {
    const ImageAudit& image = audit.images[i];
    for (size_t k = 0; k < std::min(image.people.size(), image.detector.size()); ++k) {
      people.push_back(
          {.image = i, .y = 1.0 * property.holds(image.people[k].segment, image.size)});
      detector.push_back(
          {.image = i, .y = 1.0 * property.holds(image.detector[k].segment, image.size)});
    }
  }
  const auto has_property = [&](const SeenAxis& axis, int image) {
    return property.holds(axis.segment, audit.images[image].size);
  };
  const int n = audit.size();
  return {Bootstrap(n, MeanOf(people)), Bootstrap(n, MeanOf(detector)),
          Bootstrap(n, Difference(MeanOf(detector), MeanOf(people))),
          Bootstrap(n, Recall(audit, has_property))};
}

void AddCorrelations(const Audit& audit, AxisAgreement& agreement) {
  std::vector<Observation> all;
  std::vector<double> within;
  for (int i = 0; i < audit.size(); ++i) {
    std::vector<Observation> own;
    for (const SeenAxis& axis : audit.images[i].people)
      own.push_back({i, axis.evidence, axis.votes});
    within.push_back(Correlate(own, Correlation::kSpearman));
    all.insert(all.end(), own.begin(), own.end());
  }
  agreement.correlation = Bootstrap(audit.size(), CorrelationOf(all, Correlation::kSpearman));
  agreement.within_image = EstimateMean(within);
}

void AddSubsets(const Audit& audit, AxisAgreement& agreement) {
  const std::vector<datasets::Item>& items = audit.dataset->info().items;
  std::vector<Statistic> recalls;
  for (const std::string& name : runner::Subsets(items)) {
    recalls.push_back(
        Recall(audit, [&](const SeenAxis&, int image) { return items[image].subset == name; }));
    agreement.subsets.push_back({name, Bootstrap(audit.size(), recalls.back())});
  }
  if (recalls.size() == 2) {
    agreement.subset_gap = Bootstrap(audit.size(), Difference(recalls[0], recalls[1]));
  }
}

}  // namespace

int VoteLevel(double votes) {
  return std::upper_bound(kVoteLevels.begin() + 1, kVoteLevels.end(), votes) - kVoteLevels.begin() -
         1;
}

const std::vector<AxisProperty>& AxisProperties() {
  static const auto& properties = *new std::vector<AxisProperty>{
      {"vertical", "upright", "within 10° of vertical",
       [](const Segment& axis, cv::Size) { return TiltDeg(axis) <= 10; }},
      {"horizontal", "level", "within 10° of horizontal",
       [](const Segment& axis, cv::Size) { return TiltDeg(axis) >= 80; }},
      {"oblique", "slanted", "neither",
       [](const Segment& axis, cv::Size) { return TiltDeg(axis) > 10 && TiltDeg(axis) < 80; }},
      {"short", "short", "under a fifth of the image's diagonal",
       [](const Segment& axis, cv::Size size) { return Length(axis) < 0.2 * Diagonal(size); }},
      {"long", "long", "over two fifths of it",
       [](const Segment& axis, cv::Size size) { return Length(axis) > 0.4 * Diagonal(size); }},
      {"central", "central", "with the midpoint within a tenth of it from the centre",
       [](const Segment& axis, cv::Size size) {
         return cv::norm(Midpoint(axis) - Frame(size).br() / 2) <= 0.1 * Diagonal(size);
       }},
  };
  return properties;
}

AxisAgreement AgreeOnAxes(const Audit& audit) {
  const int n = audit.size();
  AxisAgreement agreement;
  AddCorrelations(audit, agreement);
  agreement.above_moved =
      Bootstrap(n, OverSeen(audit, [](const SeenAxis& axis, int) { return axis.above_moved; }));
  agreement.recall = Bootstrap(n, Recall(audit, [](const SeenAxis&, int) { return true; }));
  std::vector<Observation> best;
  for (int i = 0; i < n; ++i) {
    const std::vector<ReportedAxis>& axes = audit.images[i].detector;
    if (!axes.empty()) best.push_back({.image = i, .y = 1.0 * axes[0].seen});
  }
  agreement.best_is_seen = Bootstrap(n, MeanOf(best));
  for (int level = 0; level < std::ssize(kVoteLevels); ++level) {
    agreement.recall_by_votes[level] = Bootstrap(n, Recall(audit, [&](const SeenAxis& axis, int) {
                                                   return VoteLevel(axis.votes) == level;
                                                 }));
  }
  for (const AxisProperty& property : AxisProperties())
    agreement.properties.push_back(AgreeOn(property, audit));
  AddSubsets(audit, agreement);
  return agreement;
}

Estimate SameMisses(const Audit& first, const Audit& second) {
  std::map<std::string_view, const ImageAudit*> others;
  for (int i = 0; i < second.size(); ++i) {
    others[second.dataset->info().items[i].name] = &second.images[i];
  }
  std::vector<cv::Vec4d> counts;  // Axes, found by the first, by the second, and treated alike.
  for (int i = 0; i < first.size(); ++i) {
    const auto other = others.find(first.dataset->info().items[i].name);
    if (other == others.end()) continue;
    cv::Vec4d& count = counts.emplace_back();
    for (size_t k = 0; k < first.images[i].people.size(); ++k) {
      const bool a = first.images[i].people[k].found;
      const bool b = other->second->people[k].found;
      count += cv::Vec4d(1, a, b, a == b);
    }
  }
  return Bootstrap(static_cast<int>(counts.size()), [&](std::span<const int> chosen) {
    cv::Vec4d sum;
    for (const int image : chosen) sum += counts[image];
    const double a = sum[1] / sum[0];
    const double b = sum[2] / sum[0];
    const double chance = a * b + (1 - a) * (1 - b);
    return chance < 1 ? (sum[3] / sum[0] - chance) / (1 - chance) : kUndefined;
  });
}

}  // namespace symbench::human_studies
