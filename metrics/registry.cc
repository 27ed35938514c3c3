#include "metrics/registry.h"

#include <algorithm>
#include <utility>

#include "core/names.h"
#include "core/status_macros.h"
#include "metrics/calibrated_wf1.h"
#include "metrics/competition/axis_metric.h"
#include "metrics/competition/centre_metric.h"
#include "metrics/competition/sweep.h"
#include "metrics/heatmap/heatmap_f1.h"
#include "metrics/patterns/pattern_metrics.h"

namespace symbench::metrics {
namespace {

template <const AxisRule& Rule, Duplicates Policy = Duplicates::kForgiven>
MetricEntry AxisEntry(std::string summary) {
  return {Suffix(Rule.name, Policy), std::move(summary), Labels::kAxes,
          [](const MetricOptions&) { return MakeAxisMetric(Rule, Policy); }};
}

template <const CentreRule& Rule, Duplicates Policy = Duplicates::kForgiven>
MetricEntry CentreEntry(std::string summary) {
  return {Suffix(Rule.name, Policy), std::move(summary), Labels::kCentres,
          [](const MetricOptions&) { return MakeCentreMetric(Rule, Policy); }};
}

}  // namespace

const std::vector<MetricEntry>& AllMetrics() {
  static const auto& metrics = *new std::vector<MetricEntry>{
      {"wf1", "PIX2PER's weighted F1, with its precision and recall", Labels::kAxes,
       [](const MetricOptions& options) { return MakeWf1(options.wf1); }},
      {"wf1_calibrated", "WF1 at a threshold, or a least score and width, fitted on other folds",
       Labels::kAxes, [](const MetricOptions& options) { return MakeCalibratedWf1(options.wf1); }},
      {"wf1_segments", "WF1 of segments drawn as thin as a person's", Labels::kAxes,
       [](const MetricOptions& options) { return MakeSegmentWf1(options.wf1); }},
      AxisEntry<kCvpr2013>("Max-F1 and top-1 hits of axes, by the 2013 competition's rule"),
      AxisEntry<kCvpr2013, Duplicates::kPunished>("The same, with copies as false alarms"),
      AxisEntry<kCvpr2013Segment>("The same rule, from the midpoint to the true segment"),
      AxisEntry<kCvpr2011>("By the 2011 competition's rule"),
      AxisEntry<kIccv2017>("By the 2017 challenge's rule, which is the tightest"),
      AxisEntry<kIccv2017Segment>("The same, from the midpoint to the true segment"),
      AxisEntry<kLineOnly>("By the axis's line alone, whatever its ends"),
      CentreEntry<kNearCentre>("Rotation centres within 2.5 % of the shorter side"),
      CentreEntry<kNearCentre, Duplicates::kPunished>("The same, with copies as false alarms"),
      CentreEntry<kWideCentre>("Rotation centres within 5 % of the shorter side"),
      {"one_point", "Whether one point is within 20 pixels of a centre, and the map's distance",
       Labels::kCentres, [](const MetricOptions&) { return MakeOnePointMetric(); }},
      {"all_axes", "Whether the best axes are all the true ones", Labels::kAxes,
       [](const MetricOptions&) { return MakeAllAxesMetric(); }},
      {"dilation_f1", "EquiSym's heat map F1, with both maps dilated by 5 px", Labels::kAxes,
       [](const MetricOptions&) { return MakeDilationF1(Symmetry::kReflection); }},
      {"centre_dilation_f1", "The same for rotation centres", Labels::kCentres,
       [](const MetricOptions&) { return MakeDilationF1(Symmetry::kRotation); }},
      {"thinning_f1", "PMCNet's heat map F1, of thinned pixels matched one to one", Labels::kAxes,
       [](const MetricOptions&) { return MakeThinningF1(); }},
  };
  return metrics;
}

absl::StatusOr<const MetricEntry*> FindMetric(std::string_view name) {
  return FindByName("metric", name, AllMetrics(), &MetricEntry::name);
}

absl::StatusOr<MetricSet> MetricSet::Make(const std::vector<std::string>& names,
                                          const MetricOptions& options) {
  RETURN_IF_ERROR(options.wf1.Check());
  MetricSet set;
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const MetricEntry* entry, FindMetric(name));
    if (std::ranges::count(set.entries_, entry) > 0) continue;
    set.entries_.push_back(entry);
    set.metrics_.push_back(entry->make(options));
  }
  return set;
}

std::vector<const Metric*> MetricSet::metrics() const {
  std::vector<const Metric*> metrics(metrics_.size());
  std::ranges::transform(metrics_, metrics.begin(), &std::unique_ptr<Metric>::get);
  return metrics;
}

bool MetricSet::Needs(Labels labels) const {
  return std::ranges::count(entries_, labels, &MetricEntry::labels) > 0;
}

std::string_view MetricsVersion() {
  static const std::string& version = *new std::string([] {
    std::string digests;
    for (const auto& [package, digest] : std::initializer_list<std::pair<const char*, const char*>>{
#include "metrics/digests.inc"
         }) {
      digests += digest;
    }
    return digests;
  }());
  return version;
}

std::vector<std::string> Wf1Metrics() { return {"wf1", "wf1_calibrated", "wf1_segments"}; }

}  // namespace symbench::metrics
