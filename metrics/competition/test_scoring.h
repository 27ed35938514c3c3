// Scores small scenes in tests.

#pragma once

#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "metrics/metric.h"

namespace symbench::metrics {

using ScoredImages = std::vector<std::pair<Prediction, Truth>>;

inline Scores ScoresFor(const Metric& metric, ScoredImages images) {
  std::vector<ImageTally> tallies;
  for (auto& [prediction, truth] : images) {
    SortByScore(prediction);
    tallies.push_back({metric.Tally(prediction, truth).value()});
  }
  return metric.Summarise(tallies);
}

// Each measure over all the images, by name.
inline std::map<std::string, double> Totals(const Metric& metric, const ScoredImages& images) {
  std::vector<int> all(images.size());
  std::iota(all.begin(), all.end(), 0);
  std::map<std::string, double> totals;
  for (const Measure& measure : ScoresFor(metric, images).measures) {
    totals[measure.name] =
        measure.pooled ? measure.pooled(all) : EstimateMean(measure.per_image).value;
  }
  return totals;
}

}  // namespace symbench::metrics
