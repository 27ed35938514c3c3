// Correlations whose intervals resample whole images, however many observations an image has.

#pragma once

#include <vector>

#include "core/statistics.h"

namespace symbench::human_studies {

struct Observation {
  int image = 0;
  double x = 0;
  double y = 0;
};

enum class Correlation {
  kPearson,
  kSpearman,  // Pearson's on ranks, where ties share their mean rank.
};

// The correlation of x and y over the observations of the chosen images. Those with an undefined
// value are left out. It is undefined if x or y is constant.
Statistic CorrelationOf(const std::vector<Observation>& observations, Correlation kind);

// The same over all the observations, once each.
double Correlate(std::vector<Observation> observations, Correlation kind);

// The mean of y over the observations of the chosen images; undefined if they have none.
Statistic MeanOf(const std::vector<Observation>& observations);

// The first less the second, on the same resample.
Statistic Difference(Statistic first, Statistic second);

// Each value's rank, scaled to (0, 1). Ties share their mean rank.
std::vector<double> Percentiles(const std::vector<double>& values);

}  // namespace symbench::human_studies
