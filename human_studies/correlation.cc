#include "human_studies/correlation.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace symbench::human_studies {
namespace {

using Values = std::vector<double>;

std::vector<int> RisingOrder(const Values& values) {
  std::vector<int> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return values[i]; });
  return order;
}

// The ranks in a sample that holds value i `counts[i]` times. Being given the order, it need not
// sort again for each resample.
Values Ranks(const Values& values, const std::vector<int>& order, const Values& counts) {
  Values ranks(values.size());
  double below = 0;
  for (size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    double tied = 0;
    for (; end < order.size() && values[order[end]] == values[order[begin]]; ++end) {
      tied += counts[order[end]];
    }
    for (size_t i = begin; i < end; ++i) ranks[order[i]] = below + tied / 2;
    below += tied;
  }
  return ranks;
}

double Pearson(const Values& x, const Values& y, const Values& counts) {
  // Measuring from a member of the sample makes the variance of a constant exactly 0.
  const size_t first =
      std::ranges::find_if(counts, [](double n) { return n > 0; }) - counts.begin();
  double n = 0, sum_u = 0, sum_v = 0, uu = 0, vv = 0, uv = 0;
  for (size_t i = first; i < x.size(); ++i) {
    const double u = x[i] - x[first];
    const double v = y[i] - y[first];
    n += counts[i];
    sum_u += counts[i] * u;
    sum_v += counts[i] * v;
    uu += counts[i] * u * u;
    vv += counts[i] * v * v;
    uv += counts[i] * u * v;
  }
  const double spread = (n * uu - sum_u * sum_u) * (n * vv - sum_v * sum_v);
  if (spread <= 0) return kUndefined;
  return std::clamp((n * uv - sum_u * sum_v) / std::sqrt(spread), -1.0, 1.0);
}

class Correlator {
 public:
  Correlator(const std::vector<Observation>& observations, Correlation kind) : kind_(kind) {
    for (const auto& [image, x, y] : observations) {
      if (std::isnan(x) || std::isnan(y)) continue;
      images_.push_back(image);
      x_.push_back(x);
      y_.push_back(y);
      image_count_ = std::max(image_count_, image + 1);
    }
    x_order_ = RisingOrder(x_);
    y_order_ = RisingOrder(y_);
  }

  double operator()(std::span<const int> chosen) const {
    Values times(image_count_);
    for (const int image : chosen) {
      if (image < image_count_) ++times[image];
    }
    Values counts(images_.size());
    std::ranges::transform(images_, counts.begin(), [&](int image) { return times[image]; });
    if (kind_ == Correlation::kPearson) return Pearson(x_, y_, counts);
    return Pearson(Ranks(x_, x_order_, counts), Ranks(y_, y_order_, counts), counts);
  }

 private:
  Correlation kind_;
  int image_count_ = 0;
  std::vector<int> images_, x_order_, y_order_;
  Values x_, y_;
};

}  // namespace

Statistic CorrelationOf(const std::vector<Observation>& observations, Correlation kind) {
  return Correlator(observations, kind);
}

double Correlate(std::vector<Observation> observations, Correlation kind) {
  for (Observation& observation : observations) observation.image = 0;
  return Correlator(observations, kind)(std::vector{0});
}

Statistic MeanOf(const std::vector<Observation>& observations) {
  std::vector<std::pair<double, int>> totals;
  for (const Observation& observation : observations) {
    if (std::isnan(observation.y)) continue;
    totals.resize(std::max<size_t>(totals.size(), observation.image + 1));
    totals[observation.image].first += observation.y;
    ++totals[observation.image].second;
  }
  return [totals = std::move(totals)](std::span<const int> chosen) {
    double sum = 0;
    int count = 0;
    for (const int image : chosen) {
      if (image >= std::ssize(totals)) continue;
      sum += totals[image].first;
      count += totals[image].second;
    }
    return count > 0 ? sum / count : kUndefined;
  };
}

Statistic Difference(Statistic first, Statistic second) {
  return [first = std::move(first), second = std::move(second)](std::span<const int> chosen) {
    return first(chosen) - second(chosen);
  };
}

std::vector<double> Percentiles(const std::vector<double>& values) {
  return Ranks(values, RisingOrder(values), Values(values.size(), 1.0 / values.size()));
}

}  // namespace symbench::human_studies
