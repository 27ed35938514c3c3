#include "human_studies/audit/rating_agreement.h"

#include <cmath>
#include <map>

namespace symbench::human_studies {
namespace {

// The best scores by position in the study.
std::map<int, double> BestScores(const Audit& audit, const Study& study) {
  const std::vector<int> positions = PositionsIn(study, *audit.dataset);
  std::map<int, double> scores;
  for (int i = 0; i < audit.size(); ++i) scores[positions[i]] = BestScore(audit.images[i]);
  return scores;
}

Statistic Spearman(const std::vector<double>& x, const std::vector<double>& y) {
  std::vector<Observation> observations;
  observations.reserve(x.size());
  for (int i = 0; i < std::ssize(x); ++i) observations.push_back({i, x[i], y[i]});
  return CorrelationOf(observations, Correlation::kSpearman);
}

}  // namespace

RatingAgreement AgreeOnRatings(const Audit& audit, const Study& study) {
  std::vector<double> ratings;
  std::vector<double> scores;
  for (const ImageRatings& image : RatingsOf(study, *audit.dataset)) {
    ratings.push_back(datasets::MeanRating(image.given_ratings));
    scores.push_back(BestScore(audit.images[image.image]));
  }
  return {Bootstrap(audit.size(), Spearman(scores, ratings)), Percentiles(ratings),
          Percentiles(scores)};
}

Estimate SameDepartures(const Audit& first, const Audit& second, const Study& study) {
  const std::map<int, double> others = BestScores(second, study);
  std::vector<double> a, b, people;
  for (const auto& [position, score] : BestScores(first, study)) {
    if (!others.contains(position)) continue;
    a.push_back(score);
    b.push_back(others.at(position));
    people.push_back(datasets::MeanRating(study.ratings[position]));
  }
  const Statistic both = Spearman(a, b);
  const Statistic a_with_people = Spearman(a, people);
  const Statistic b_with_people = Spearman(b, people);
  return Bootstrap(static_cast<int>(a.size()), [&](std::span<const int> chosen) {
    const double u = a_with_people(chosen);
    const double v = b_with_people(chosen);
    const double rest = (1 - u * u) * (1 - v * v);
    return rest > 0 ? (both(chosen) - u * v) / std::sqrt(rest) : kUndefined;
  });
}

}  // namespace symbench::human_studies
