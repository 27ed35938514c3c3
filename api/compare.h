// Ranking detectors on a data set, beside the baselines and with paired intervals.

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "api/options.h"
#include "core/result.pb.h"
#include "runner/comparison.h"
#include "runner/external/program.h"
#include "runner/resumption.h"

namespace symbench::api {

struct CompareOptions {
  // As `symbench compare` takes them: built-in detectors, folders, network files and programs.
  std::vector<std::string> detectors{};
  std::vector<runner::Method> methods{};  // Further ones, such as those of WrapDetector.
  // The first ranks. If empty, the data set's own, where WF1 comes with its two calibrated forms.
  std::vector<std::string> metrics{};
  // If unset, the quick ones beside one detector, and the blind ones beside several.
  std::optional<runner::Baselines> baselines{};
  int images = 0;  // If not 0, only a fixed sample of this many.
  runner::external::ProgramOptions program{};
  runner::Recheck recheck = runner::Recheck::kAlways;
};

// Opens the detectors and chooses the baselines. Nothing is run yet, except that a program with
// answers in the cache is asked one of its questions again.
absl::StatusOr<runner::Comparison> PrepareComparison(const datasets::DatasetPtr& dataset,
                                                     const CompareOptions& compare_options,
                                                     const Options& options = {});

struct ComparisonResult {
  pb::Result result{};
  // Why any detector is listed and not ranked. The result is complete for the others.
  absl::Status failures{};
};

// Runs a comparison. Unless `out` is empty, it writes the result and its report there.
absl::StatusOr<ComparisonResult> Compare(const runner::Comparison& comparison,
                                         const std::filesystem::path& out = {},
                                         const Options& options = {});

}  // namespace symbench::api
