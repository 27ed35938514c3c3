#include "human_studies/ratings/targets.h"

#include <algorithm>
#include <cmath>

#include "human_studies/audit/axis_agreement.h"

namespace symbench {

int LikeliestClass(const ClassShares& shares) {
  return std::ranges::max_element(shares) - shares.begin();
}

Judgement TargetOfRatings(int image, const Answers& answers) {
  Judgement target{image, MeanAnswer(answers)};
  for (const Answer& answer : answers)
    ++target.shares[std::lround(answer.value * (kRatingClasses - 1))];
  for (double& share : target.shares) share /= answers.size();
  return target;
}

Judgement TargetOfVotes(int image, double votes) {
  Judgement target{image, votes / 50};
  target.shares[VoteLevel(votes)] = 1;
  return target;
}

ErrorFloor FloorOf(const std::vector<Judged>& ratings) {
  std::vector<double> value_errors;
  std::vector<double> probability_errors;
  for (const auto& [image, answers] : ratings) {
    const double n = static_cast<double>(answers.size());
    if (n < 2) continue;
    const Judgement target = TargetOfRatings(image, answers);
    double squares = 0;
    for (const Answer& answer : answers) squares += std::pow(answer.value - target.value, 2);
    value_errors.push_back(squares / (n - 1) / n);
    double spread = 0;
    for (const double share : target.shares) spread += share * (1 - share);
    probability_errors.push_back(spread / (n - 1) / kRatingClasses);
  }
  const auto class_of = [](const Answers& answers) {
    return LikeliestClass(TargetOfRatings(0, answers).shares);
  };
  std::vector<Observation> agreements;
  for (const auto& [first, second] : SplitRaters(ratings)) {
    for (int i = 0; i < std::ssize(ratings); ++i) {
      if (first[i].empty() || second[i].empty()) continue;
      agreements.push_back({.image = i, .y = 1.0 * (class_of(first[i]) == class_of(second[i]))});
    }
  }
  return {Bootstrap(static_cast<int>(ratings.size()), MeanOf(agreements)),
          EstimateMean(value_errors), EstimateMean(probability_errors)};
}

}  // namespace symbench
