// The scores of one method on one data set, and the estimates that tables show.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/statistics.h"
#include "datasets/dataset.h"
#include "metrics/metric.h"
#include "runner/method.h"

namespace symbench::runner {

struct Evaluation {
  Method method{};
  datasets::DatasetPtr dataset{};  // The images that were scored. Lists per image follow its order.
  std::string data_sha256{};
  std::vector<metrics::Measure> measures{};
  std::vector<std::string> metric_ids{};  // One for each measure.
  std::vector<metrics::Curve> curves{};
  std::vector<std::string> notes{};
  std::vector<std::string> fingerprints{};
  std::vector<double> cpu_seconds{};  // The detector's, per image.

  const std::string& name() const { return method.info.name; }
  const std::vector<datasets::Item>& items() const { return dataset->info().items; }

  // A measure that one of its metrics reports.
  const metrics::Measure& measure(std::string_view measure_name) const;
};

// Whether an image takes part in the measure's score.
bool Counts(const metrics::Measure& measure, int image);

// The score over images that count, which may repeat. Undefined for none.
double ScoreOn(const metrics::Measure& measure, std::span<const int> images);

// The score over one subset, or over all images if `subset` is empty, with its interval.
Estimate Summary(const Evaluation& evaluation, std::string_view measure,
                 std::string_view subset = {});

// The first's score less the second's, on the images that both have, or on those of one subset,
// resampled in pairs.
Estimate PairedDifference(const Evaluation& first, const Evaluation& second,
                          std::string_view measure, std::string_view subset = {});

// The names of the subsets, in order of first appearance.
std::vector<std::string> Subsets(const std::vector<datasets::Item>& items);

}  // namespace symbench::runner
