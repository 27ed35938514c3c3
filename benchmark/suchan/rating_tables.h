// How well each set of features predicts people's ratings or votes, laid out as Table 4 of Suchan
// et al.

#pragma once

#include <string>
#include <vector>

#include <map>
#include "benchmark/experiment.h"
#include "human_studies/ratings/features.h"

namespace symbench::benchmark {

struct RatingModelOptions {
  std::string table = "ratings";  // The name of the table.
  human_studies::FeatureOptions features{};
  int trees = 200;
  // If not empty, the paper's figures are shown as comparable, with this as the reason.
  std::string substitute{};
};

// The model, of those on the image's own features, whose predictions correlate best.
struct BestModel {
  std::string name{};
  Estimate correlation{};
  Estimate lead{};     // Over the better learner on size, position and orientation alone; paired.
  Estimate ceiling{};  // Undefined for votes.

  std::map<std::string, Statistic>
      accuracies{};  // Of the forests, for every feature set that was run.
};

// Adds a row for each feature set on `images`, and for each audit's evidence, then the leads.
absl::StatusOr<BestModel> AddRatingModels(Context& context, const human_studies::Study& study,
                                          const datasets::Dataset& images,
                                          const std::vector<human_studies::Audit>& audits,
                                          const RatingModelOptions& options);

}  // namespace symbench::benchmark
