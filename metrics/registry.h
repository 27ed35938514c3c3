// Every metric, by name.

#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "metrics/metric.h"
#include "metrics/wf1.h"

namespace symbench {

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

// A hash of the source code of all the metrics.
std::string_view MetricsVersion();

}  // namespace symbench
