// Every metric, by name.

#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "metrics/metric.h"
#include "metrics/wf1.h"

namespace symbench::metrics {

struct MetricOptions {
  Wf1Options wf1{};
};

// The labels that a metric compares with.
enum class Labels { kAxes, kCentres };

struct MetricEntry {
  std::string name{};
  std::string summary{};
  Labels labels = Labels::kAxes;
  std::unique_ptr<Metric> (*make)(const MetricOptions&) = nullptr;
};

const std::vector<MetricEntry>& AllMetrics();

// An unknown name is an error that gives the nearest ones.
absl::StatusOr<const MetricEntry*> FindMetric(std::string_view name);

// Metrics made from their names.
class MetricSet {
 public:
  // A name that is given twice counts once.
  static absl::StatusOr<MetricSet> Make(const std::vector<std::string>& names,
                                        const MetricOptions& options);

  // They live as long as the set.
  std::vector<const Metric*> metrics() const;

  // Whether any of them compares with these labels.
  bool Needs(Labels labels) const;

 private:
  std::vector<const MetricEntry*> entries_;
  std::vector<std::unique_ptr<Metric>> metrics_;
};

// A hash of the source code of all the metrics.
std::string_view MetricsVersion();

// wf1, wf1_calibrated and wf1_segments.
std::vector<std::string> Wf1Metrics();

}  // namespace symbench::metrics
