// The scale of numeric ratings, and the codes for a missing answer, such as 99, that lie outside
// it.

#pragma once

#include <optional>
#include <vector>

namespace symbench::datasets {

struct RatingScale {
  double low = 0;
  double high = 1;

  bool Has(double value) const { return value >= low && value <= high; }
};

// The range of the answers without any that look like codes: up to three whole numbers at either
// end, which are further from the rest than the rest's whole range and than four of its steps.
// `values` must not be empty.
RatingScale LikelyScale(std::vector<double> values);

}  // namespace symbench::datasets
