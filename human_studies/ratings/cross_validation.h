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
  int fold = 0;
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
  // Pearson's, with the value, after both are centred within each fold. A learner predicts less
  // where its held-out fold took the high values away, so pooled folds would correlate below 0 by
  // themselves.
  Statistic forest_correlation{};
  Statistic ridge_correlation{};
};

RatingScores ScorePredictions(const std::vector<RatingPrediction>& predictions,
                              const std::vector<RatingTarget>& targets);

// One of those, or a difference of two, with an interval that allows for the learners' own
// variation. Resampling the predictions leaves the learners as they are. But each image also helped
// to train those of the other folds, which for a feature without signal doubles the variance, and
// each fold's mean takes a degree of freedom. So the bootstrap's interval is widened by sqrt(2 n /
// (n - 5)), within [min, 1].
Estimate CrossValidatedEstimate(int images, const Statistic& statistic, double min = -1);

}  // namespace symbench::human_studies
