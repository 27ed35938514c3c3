#include "datasets/rating_scale.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace symbench::datasets {

RatingScale LikelyScale(std::vector<double> values) {
  constexpr ptrdiff_t kMaxCodes = 3;
  constexpr double kMinSteps = 4;
  std::ranges::sort(values);
  RatingScale scale = {values[values.size() / 2], values[values.size() / 2]};
  values.erase(std::ranges::unique(values).begin(), values.end());
  double step = std::numeric_limits<double>::infinity();
  for (size_t i = 1; i < values.size(); ++i) step = std::min(step, values[i] - values[i - 1]);

  // It grows from the median, by one value at a time.
  const auto are_codes = [&](auto first, auto last, double gap) {
    return last - first <= kMaxCodes && gap >= std::max(scale.high - scale.low, kMinSteps * step) &&
           std::all_of(first, last, [](double value) { return value == std::round(value); });
  };
  while (true) {
    const auto above = std::ranges::upper_bound(values, scale.high);
    const auto below = std::ranges::lower_bound(values, scale.low);
    if (above != values.end() && !are_codes(above, values.end(), *above - scale.high)) {
      scale.high = *above;
    } else if (below != values.begin() &&
               !are_codes(values.begin(), below, scale.low - below[-1])) {
      scale.low = below[-1];
    } else {
      return scale;
    }
  }
}

}  // namespace symbench::datasets
