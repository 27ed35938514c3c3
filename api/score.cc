#include "api/score.h"

#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "api/checks.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "runner/comparison.h"
#include "runner/evaluate.h"
#include "runner/predictions_folder.h"

namespace symbench::api {
namespace {

class GivenPredictions : public Detector {
 public:
  explicit GivenPredictions(Predictions predictions) : predictions_(std::move(predictions)) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    Prediction prediction = predictions_.at(query.name);
    if (const absl::Status status = CheckPrediction(prediction, query.size); !status.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("the prediction for '", query.name, "': ", status.message()));
    }
    SortByScore(prediction);
    return prediction;
  }

 private:
  Predictions predictions_;
};

absl::Status CheckCoverage(const datasets::DatasetInfo& dataset, Predictions unmatched) {
  std::vector<std::string> names;
  for (const datasets::Item& item : dataset.items) {
    if (unmatched.erase(item.name) == 0) names.push_back(item.name);
  }
  if (!names.empty())
    return absl::InvalidArgumentError("there is no prediction for " + ListNames(names));
  for (const auto& [name, prediction] : unmatched) names.push_back(name);
  if (names.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(dataset.name, " has no image ", ListNames(names)));
}

}  // namespace

absl::StatusOr<runner::Evaluation> Score(const datasets::DatasetPtr& dataset,
                                         const Predictions& predictions,
                                         const ScoreOptions& score_options,
                                         const Options& options) {
  RETURN_IF_ERROR(CheckCoverage(dataset->info(), predictions));
  const runner::Method method = {
      .info = {.name = "predictions", .finds_centres = true, .reads_pixels = false},
      .detector = std::make_shared<GivenPredictions>(predictions),
      .reuse = runner::Reuse::kNever};
  return Score(dataset, method, score_options, options);
}

absl::StatusOr<runner::Evaluation> Score(const datasets::DatasetPtr& dataset,
                                         const std::filesystem::path& folder,
                                         const ScoreOptions& score_options,
                                         const Options& options) {
  ASSIGN_OR_RETURN(runner::Method method, runner::OpenPredictionsFolder(folder, dataset->info()));
  method.reuse = runner::Reuse::kNever;  // Scoring a file costs about as much as hashing it.
  return Score(dataset, method, score_options, options);
}

absl::StatusOr<runner::Evaluation> Score(const datasets::DatasetPtr& dataset,
                                         const runner::Method& method,
                                         const ScoreOptions& score_options,
                                         const Options& options) {
  const std::vector<std::string>& names =
      score_options.metrics.empty() ? dataset->info().metrics : score_options.metrics;
  ASSIGN_OR_RETURN(const metrics::MetricSet set,
                   metrics::MetricSet::Make(names, score_options.metric_options));
  RETURN_IF_ERROR(runner::CheckKinds(names, dataset->info(), method.info));
  return runner::Evaluate(method, dataset, set.metrics(), options.work);
}

}  // namespace symbench::api
