#include "core/statistics.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <vector>

#include "core/random.h"

namespace symbench {

Estimate Bootstrap(int n, const Statistic& statistic) {
  if (n == 0) return {};
  std::vector<int> indices(n);
  std::iota(indices.begin(), indices.end(), 0);
  Estimate estimate{.value = statistic(indices), .n = n};
  if (n < 2 || std::isnan(estimate.value)) return estimate;

  Random random(0, "bootstrap");
  std::vector<double> replicas;
  for (int resample = 0; resample < kBootstrapResamples; ++resample) {
    for (int& index : indices) index = random.Integer(0, n - 1);
    if (const double value = statistic(indices); !std::isnan(value)) replicas.push_back(value);
  }
  estimate.low = Quantile(replicas, 0.025);
  estimate.high = Quantile(replicas, 0.975);
  return estimate;
}

Estimate EstimateMean(std::span<const double> values) {
  std::vector<double> defined;
  std::ranges::copy_if(values, std::back_inserter(defined),
                       [](double value) { return !std::isnan(value); });
  return Bootstrap(static_cast<int>(defined.size()), [&](std::span<const int> indices) {
    double sum = 0;
    for (const int index : indices) sum += defined[index];
    return sum / indices.size();
  });
}

double Mean(std::span<const double> values) {
  if (values.empty()) return kUndefined;
  return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

double Quantile(std::span<const double> values, double fraction) {
  if (values.empty()) return kUndefined;
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  const double position = fraction * (sorted.size() - 1);
  const auto below = static_cast<size_t>(position);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], position - below);
}

}  // namespace symbench
