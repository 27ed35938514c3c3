#include "human_studies/ratings/targets.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "human_studies/audit/axis_agreement.h"

namespace symbench::human_studies {

int LikeliestClass(const ClassShares& shares) {
  return std::ranges::max_element(shares) - shares.begin();
}

RatingTarget TargetOfRatings(int image, const datasets::Ratings& given_ratings) {
  RatingTarget target{image, datasets::MeanRating(given_ratings)};
  for (const datasets::Rating& rating : given_ratings)
    ++target.shares[std::lround(rating.value * (kRatingClasses - 1))];
  for (double& share : target.shares) share /= given_ratings.size();
  return target;
}

RatingTarget TargetOfVotes(int image, double votes) {
  RatingTarget target{image, votes / kPix2perParticipants};
  target.shares[VoteLevel(votes)] = 1;
  return target;
}

ErrorFloor FloorOf(const std::vector<ImageRatings>& ratings) {
  std::vector<double> value_errors;
  std::vector<double> probability_errors;
  for (const auto& [image, given_ratings] : ratings) {
    const double n = static_cast<double>(given_ratings.size());
    if (n < 2) continue;
    const RatingTarget target = TargetOfRatings(image, given_ratings);
    double squares = 0;
    for (const datasets::Rating& rating : given_ratings)
      squares += std::pow(rating.value - target.value, 2);
    value_errors.push_back(squares / (n - 1) / n);
    double spread = 0;
    for (const double share : target.shares) spread += share * (1 - share);
    probability_errors.push_back(spread / (n - 1) / kRatingClasses);
  }
  const auto class_of = [](const datasets::Ratings& given_ratings) {
    return LikeliestClass(TargetOfRatings(0, given_ratings).shares);
  };
  std::vector<Observation> agreements;
  constexpr int kPanels = 400;
  for (int i = 0; i < std::ssize(ratings); ++i) {
    const datasets::Ratings& given = ratings[i].given_ratings;
    Random random(0, "panels", i);
    int same = 0;
    for (int panel = 0; panel < kPanels && given.size() > 1; ++panel) {
      datasets::Ratings drawn(given.size());
      for (datasets::Rating& rating : drawn)
        rating = given[random.Integer(0, static_cast<int>(given.size()) - 1)];
      same += class_of(drawn) == class_of(given) ? 1 : 0;
    }
    if (given.size() > 1) agreements.push_back({.image = i, .y = 1.0 * same / kPanels});
  }
  return {Bootstrap(static_cast<int>(ratings.size()), MeanOf(agreements)),
          EstimateMean(value_errors), EstimateMean(probability_errors)};
}

double RelativeDisagreement(const datasets::Ratings& ratings) {
  const double mean = datasets::MeanRating(ratings);
  double squares = 0;
  for (const datasets::Rating& rating : ratings) squares += std::pow(rating.value - mean, 2);
  return mean > 0 && mean < 1 ? squares / ratings.size() / (mean * (1 - mean)) : kUndefined;
}

}  // namespace symbench::human_studies
