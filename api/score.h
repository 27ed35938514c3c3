// Scoring predictions against the labels of a data set.

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "api/options.h"
#include "metrics/registry.h"
#include "runner/evaluation.h"

namespace symbench::api {

struct ScoreOptions {
  std::vector<std::string> metrics{};  // If empty, the data set's own.
  metrics::MetricOptions metric_options{};
};

// By the name of the image.
using Predictions = std::map<std::string, Prediction>;

// Each gives the per-image scores, of which runner::Summary makes means with intervals. So that a
// mean never hides a gap, predictions in memory must be for exactly the images of the data set; a
// folder follows the rules of docs/formats.md.
absl::StatusOr<runner::Evaluation> Score(const datasets::DatasetPtr& dataset,
                                         const Predictions& predictions,
                                         const ScoreOptions& score_options = {},
                                         const Options& options = {});
absl::StatusOr<runner::Evaluation> Score(const datasets::DatasetPtr& dataset,
                                         const std::filesystem::path& folder,
                                         const ScoreOptions& score_options = {},
                                         const Options& options = {});
absl::StatusOr<runner::Evaluation> Score(const datasets::DatasetPtr& dataset,
                                         const runner::Method& method,
                                         const ScoreOptions& score_options = {},
                                         const Options& options = {});

}  // namespace symbench::api
