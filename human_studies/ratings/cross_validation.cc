#include "human_studies/ratings/cross_validation.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <opencv2/ml.hpp>

#include "absl/strings/str_cat.h"
#include "core/parallel.h"
#include "core/random.h"
#include "core/status_macros.h"
#include "datasets/dataset.h"

namespace symbench::human_studies {
namespace {

struct Fold {
  cv::Mat1f known{};  // The features of the training folds, with their values and classes.
  cv::Mat1f values{};
  cv::Mat1i classes{};
  cv::Mat1f asked{};
  std::vector<RatingPrediction*> predictions{};  // One for each row of `asked`.
};

cv::Ptr<cv::ml::RTrees> Grow(const cv::Mat1f& features, const cv::Mat& responses, int trees) {
  const cv::Ptr<cv::ml::RTrees> forest = cv::ml::RTrees::create();
  forest->setMaxDepth(16);
  forest->setMinSampleCount(std::max(2, features.rows / 100));
  // OpenCV ends a branch where the features that it drew are constant, so it draws at least two.
  forest->setActiveVarCount(std::max(std::min(2, features.cols), (features.cols + 2) / 3));
  forest->setRegressionAccuracy(0);
  forest->setTermCriteria({cv::TermCriteria::MAX_ITER, trees, 0});
  const OpenCvSeed seed(1);
  forest->train(features, cv::ml::ROW_SAMPLE, responses);
  return forest;
}

void PredictByForests(const Fold& fold, int trees) {
  // OpenCV refuses to learn values that are all 0.
  cv::Mat values = cv::Mat1f::zeros(fold.asked.rows, 1);
  if (cv::countNonZero(fold.values) > 0) {
    Grow(fold.known, fold.values, trees)->predict(fold.asked, values);
  }
  cv::Mat votes;  // Its first row names the classes.
  Grow(fold.known, fold.classes, trees)->getVotes(fold.asked, votes, 0);
  for (int i = 0; i < fold.asked.rows; ++i) {
    fold.predictions[i]->forest = values.at<float>(i);
    for (int k = 0; k < votes.cols; ++k) {
      fold.predictions[i]->shares[votes.at<int>(0, k)] = 1.0 * votes.at<int>(i + 1, k) / trees;
    }
    fold.predictions[i]->label = LikeliestClass(fold.predictions[i]->shares);
  }
}

// The weights with the least generalised cross-validation error, for centred x and y.
cv::Mat1d RidgeWeights(const cv::Mat1d& x, const cv::Mat1d& y) {
  const cv::SVD svd(x);
  const cv::Mat1d squares = svd.w.mul(svd.w);
  const cv::Mat1d projected = svd.u.t() * y;
  cv::Mat1d best = cv::Mat1d::zeros(x.cols, 1);
  double minimum = std::numeric_limits<double>::infinity();
  for (int step = -6; step <= 4; ++step) {
    const cv::Mat1d damped = squares + x.rows * std::pow(10, step / 2.0);
    const cv::Mat1d weights = svd.vt.t() * cv::Mat1d(projected.mul(svd.w) / damped);
    const double freedom = x.rows - 1 - cv::sum(squares / damped)[0];
    const double error = cv::norm(x * weights - y) / freedom;
    if (freedom >= 1 && error < minimum) std::tie(minimum, best) = std::pair(error, weights);
  }
  return best;
}

void PredictByRidge(const Fold& fold) {
  cv::Mat1d known = fold.known;
  cv::Mat1d asked = fold.asked;
  for (int column = 0; column < known.cols; ++column) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(known.col(column), mean, deviation);
    const double scale = deviation[0] > 1e-6 * (1 + std::abs(mean[0])) ? 1 / deviation[0] : 0;
    for (cv::Mat1d values : {known.col(column), asked.col(column)}) {
      for (double& value : values) value = (value - mean[0]) * scale;
    }
  }
  const double mean = cv::mean(fold.values)[0];
  const cv::Mat1d predicted = asked * RidgeWeights(known, cv::Mat1d(fold.values) - mean) + mean;
  for (int i = 0; i < asked.rows; ++i) fold.predictions[i]->ridge = predicted(i);
}

std::vector<Observation> CentredInFolds(std::vector<Observation> observations,
                                        const std::vector<RatingPrediction>& predictions) {
  std::array<cv::Vec3d, datasets::kFolds> sums{};
  for (size_t i = 0; i < observations.size(); ++i)
    sums[predictions[i].fold] += cv::Vec3d(observations[i].x, observations[i].y, 1);
  // Rounding must not leave a pattern where the values were constant.
  const auto less = [](double value, double mean) {
    return std::abs(value - mean) < 1e-12 ? 0 : value - mean;
  };
  for (size_t i = 0; i < observations.size(); ++i) {
    const cv::Vec3d& sum = sums[predictions[i].fold];
    observations[i].x = less(observations[i].x, sum[0] / sum[2]);
    observations[i].y = less(observations[i].y, sum[1] / sum[2]);
  }
  return observations;
}

// The prediction that needs no features.
RatingPrediction Prior(const std::vector<const RatingTarget*>& known) {
  RatingPrediction prior;
  ClassShares counts{};
  for (const RatingTarget* target : known) {
    prior.forest = prior.ridge += target->value / known.size();
    for (int k = 0; k < kRatingClasses; ++k) prior.shares[k] += target->shares[k] / known.size();
    ++counts[LikeliestClass(target->shares)];
  }
  prior.label = LikeliestClass(counts);
  return prior;
}

}  // namespace

absl::StatusOr<std::vector<RatingPrediction>> CrossValidate(
    const cv::Mat1f& features, const std::vector<RatingTarget>& targets, int trees, int jobs) {
  std::map<int, int> fold_of;
  for (const RatingTarget& target : targets)
    fold_of.emplace(target.image, fold_of.size() % datasets::kFolds);
  if (fold_of.size() < datasets::kFolds) {
    return absl::FailedPreconditionError(absl::StrCat(
        "five-fold cross-validation needs ratings of five images, and there are ", fold_of.size()));
  }
  std::vector<RatingPrediction> predictions(targets.size());
  RETURN_IF_ERROR(ParallelFor(datasets::kFolds, jobs, [&](int held_out) {
    Fold fold;
    std::vector<const RatingTarget*> known;
    for (int i = 0; i < std::ssize(targets); ++i) {
      const bool asked = fold_of.at(targets[i].image) == held_out;
      if (!features.empty()) (asked ? fold.asked : fold.known).push_back(features.row(i));
      if (asked) {
        fold.predictions.push_back(&predictions[i]);
        continue;
      }
      known.push_back(&targets[i]);
      fold.values.push_back(static_cast<float>(targets[i].value));
      fold.classes.push_back(LikeliestClass(targets[i].shares));
    }
    if (features.empty()) {
      const RatingPrediction prior = Prior(known);
      for (RatingPrediction* prediction : fold.predictions) *prediction = prior;
    } else {
      PredictByForests(fold, trees);
      PredictByRidge(fold);
    }
    for (RatingPrediction* prediction : fold.predictions) prediction->fold = held_out;
    return absl::OkStatus();
  }));
  return predictions;
}

RatingScores ScorePredictions(const std::vector<RatingPrediction>& predictions,
                              const std::vector<RatingTarget>& targets) {
  std::vector<Observation> hits, value_errors, probability_errors, forest, ridge;
  for (size_t i = 0; i < targets.size(); ++i) {
    const auto& [image, value, shares] = targets[i];
    const RatingPrediction& prediction = predictions[i];
    double squares = 0;
    for (int k = 0; k < kRatingClasses; ++k)
      squares += std::pow(prediction.shares[k] - shares[k], 2);
    hits.push_back({.image = image, .y = 1.0 * (prediction.label == LikeliestClass(shares))});
    value_errors.push_back({.image = image, .y = std::pow(prediction.forest - value, 2)});
    probability_errors.push_back({.image = image, .y = squares / kRatingClasses});
    forest.push_back({image, prediction.forest, value});
    ridge.push_back({image, prediction.ridge, value});
  }
  return {MeanOf(hits), MeanOf(value_errors), MeanOf(probability_errors),
          CorrelationOf(CentredInFolds(forest, predictions), Correlation::kPearson),
          CorrelationOf(CentredInFolds(ridge, predictions), Correlation::kPearson)};
}

Estimate CrossValidatedEstimate(int images, const Statistic& statistic, double min) {
  Estimate estimate = Bootstrap(images, statistic);
  const double widening = std::sqrt(2.0 * images / std::max(1, images - datasets::kFolds));
  for (double* end : {&estimate.low, &estimate.high})
    *end = std::clamp(estimate.value + widening * (*end - estimate.value), min, 1.0);
  return estimate;
}

}  // namespace symbench::human_studies
