// Means and 95 % percentile bootstrap intervals over images.

#pragma once

#include <functional>
#include <limits>
#include <span>

namespace symbench {

// Marks a value that does not exist, such as the mean of nothing. Reports print "undefined".
inline constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

inline constexpr int kBootstrapResamples = 2000;

struct Estimate {
  double value = kUndefined;
  double low = kUndefined;  // The interval is undefined for fewer than two images.
  double high = kUndefined;
  int n = 0;
};

// A number computed from the images with these indices, which may repeat.
using Statistic = std::function<double(std::span<const int>)>;

// The statistic of images 0..n-1 and its interval. The resamples depend on n alone, so that the
// same input always gives the same interval. Resamples where it is undefined are left out.
Estimate Bootstrap(int n, const Statistic& statistic);

// The mean of the values that are defined, with their count and the interval.
Estimate EstimateMean(std::span<const double> values);

// Undefined for no values.
double Mean(std::span<const double> values);

// The quantile at `fraction` in [0, 1], interpolated linearly. Undefined for no values.
double Quantile(std::span<const double> values, double fraction);

}  // namespace symbench
