// What a model of people's ratings is asked to predict.

#pragma once

#include <array>
#include <vector>

#include "human_studies/ceiling.h"

namespace symbench::human_studies {

inline constexpr int kRatingClasses = 4;

using ClassShares = std::array<double, kRatingClasses>;

// The likeliest class; the lowest of those that tie.
int LikeliestClass(const ClassShares& shares);

struct RatingTarget {
  int image = 0;
  double value = 0;
  ClassShares shares{};
};

// The value is the mean rating. Each rating counts for the nearest of 0, 1/3, 2/3 and 1. There must
// be one.
RatingTarget TargetOfRatings(int image, const datasets::Ratings& given_ratings);

// The value is the votes over PIX2PER's 50 participants, and the one class is their VoteLevel.
RatingTarget TargetOfVotes(int image, double votes);

// What raters' disagreement alone leaves of the paper's three errors.
struct ErrorFloor {
  Estimate accuracy{};     // How often another panel, drawn from these raters, has their class.
  Estimate value_error{};  // The variance of the mean rating.
  Estimate probability_error{};  // That of a class's share.
};

// `ratings` has one entry for each image, in order.
ErrorFloor FloorOf(const std::vector<ImageRatings>& ratings);

// The variance of ratings in [0, 1] over the greatest that their mean m allows, which is m (1 - m).
// Undefined where all are at one end.
double RelativeDisagreement(const datasets::Ratings& ratings);

}  // namespace symbench::human_studies
