// Predicting people's ratings from features, by five-fold cross-validation over images.
//
// Suchan et al. let TPOT search for their pipelines. Here the learners are fixed, so that nothing
// is chosen on the scored images: OpenCV's random forests, and ridge regression beside them because
// a forest cannot follow a smooth trend through a few dozen images.

#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "absl/status/statusor.h"
#include "human_studies/ratings/targets.h"

namespace symbench::human_studies {

// What was predicted for one target by learners that never saw its image.
struct RatingPrediction {
  int label = 0;
  ClassShares shares{};  // Of the classifying forest's trees.
  double forest = 0;
  double ridge = 0;  // Its penalty is chosen by generalised cross-validation on the training folds.
};

// `features` has a row for each target. With no column, the predictions are the training folds'
// mean shares and mean value, and the class their commonest. The k-th image with a target is in
// fold k mod 5, and fewer than five such images are an error.
absl::StatusOr<std::vector<RatingPrediction>> CrossValidate(
    const cv::Mat1f& features, const std::vector<RatingTarget>& targets, int trees, int jobs);

// Each is a statistic of the images.
struct RatingScores {
  Statistic accuracy{};  // The paper's three errors, all of the forests.
  Statistic value_error{};
  Statistic probability_error{};
  Statistic forest_correlation{};  // Pearson's, with the value.
  Statistic ridge_correlation{};
};

RatingScores ScorePredictions(const std::vector<RatingPrediction>& predictions,
                              const std::vector<RatingTarget>& targets);

}  // namespace symbench::human_studies
