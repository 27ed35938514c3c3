// Checks on the options of a generator, whose messages name them as the command line does.

#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"

namespace symbench {

// The most scenes in one generated data set.
inline constexpr int kMaxGeneratedScenes = 1'000'000;

// Fails unless `value` is in [low, high], which NaN never is.
inline absl::Status CheckRange(std::string_view option, double value, double low, double high) {
  if (value >= low && value <= high) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is %.10g; expected %.10g to %.10g", option, value, low, high));
}

}  // namespace symbench
