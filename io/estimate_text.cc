#include "io/estimate_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace symbench::io {

std::string FormatFixed(double value, int decimals) {
  std::string text = absl::StrFormat("%.*f", std::clamp(decimals, 0, 17), value);
  const bool minus_zero = text.starts_with('-') && text.find_first_not_of("-0.") == text.npos;
  return minus_zero ? text.substr(1) : text;
}

std::string FormatValue(const pb::Estimate& estimate, int decimals) {
  return estimate.has_value() ? FormatFixed(estimate.value(), decimals) : "undefined";
}

std::string FormatInterval(const pb::Estimate& estimate, int decimals) {
  if (!estimate.has_low() || !estimate.has_high()) return "";
  return absl::StrCat("[", FormatFixed(estimate.low(), decimals), ", ",
                      FormatFixed(estimate.high(), decimals), "]");
}

std::string FormatEstimate(const pb::Estimate& estimate) {
  const std::string interval = FormatInterval(estimate, kDefaultDecimals);
  return absl::StrCat(FormatValue(estimate, kDefaultDecimals), interval.empty() ? "" : " ",
                      interval);
}

}  // namespace symbench::io
