// The record of a training run, for people to look at.

#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "nn/schedule.h"

namespace symbench {

// Beside `weights`, writes NAME.csv with each step's rate, loss and validation score, and NAME.svg.
absl::Status WriteLossCurve(const nn::History& history, const nn::Schedule& schedule,
                            std::filesystem::path weights);

}  // namespace symbench
