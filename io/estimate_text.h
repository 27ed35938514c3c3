// The numbers of a result as text, alike in its claims and in its reports.

#pragma once

#include <string>

#include "core/result.pb.h"

namespace symbench::io {

inline constexpr int kDefaultDecimals = 3;

// Never "-0.000".
std::string FormatFixed(double value, int decimals);

// "0.242", or "undefined".
std::string FormatValue(const pb::Estimate& estimate, int decimals);

// "[0.230, 0.255]", or empty if it is undefined.
std::string FormatInterval(const pb::Estimate& estimate, int decimals);

// "0.242 [0.230, 0.255]", without the interval if it is undefined.
std::string FormatEstimate(const pb::Estimate& estimate);

}  // namespace symbench::io
