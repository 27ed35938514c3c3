// The record of a training run, for people to look at.

#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "learning/schedule.h"

namespace symbench::reports {

// Beside `weights`, writes NAME.csv with each step's rate, loss and validation score, and NAME.svg.
absl::Status WriteLossCurve(const learning::History& history, const learning::Schedule& schedule,
                            const std::filesystem::path& weights);

// An error if those would replace someone's own files. For before the training.
absl::Status CheckLossCurveFiles(const std::filesystem::path& weights);

}  // namespace symbench::reports
