#include "human_studies/ceiling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.h"

namespace symbench::human_studies {
namespace {

constexpr int kSplits = 20;

double Limit(double split_half) {
  return split_half > 0 ? std::sqrt(2 * split_half / (1 + split_half)) : kUndefined;
}

}  // namespace

std::vector<Halves> SplitRaters(const std::vector<ImageRatings>& things) {
  int raters = 0;
  for (const ImageRatings& thing : things) {
    for (const datasets::Rating& rating : thing.given_ratings)
      raters = std::max(raters, rating.rater + 1);
  }
  std::vector<Halves> splits(kSplits);
  for (int split = 0; split < kSplits; ++split) {
    std::vector<int> places(raters);
    std::iota(places.begin(), places.end(), 0);
    Random(0, "split half", split).Shuffle(places);
    for (const ImageRatings& thing : things) {
      datasets::Ratings& first = splits[split].first.emplace_back();
      datasets::Ratings& second = splits[split].second.emplace_back();
      for (const datasets::Rating& rating : thing.given_ratings) {
        (places[rating.rater] % 2 == 0 ? first : second).push_back(rating);
      }
    }
  }
  return splits;
}

Ceiling NoiseCeiling(const std::vector<ImageRatings>& things, int images, Correlation kind) {
  std::vector<Statistic> splits;
  for (const Halves& halves : SplitRaters(things)) {
    std::vector<Observation> means;
    means.reserve(things.size());
    for (size_t i = 0; i < things.size(); ++i) {
      means.push_back({things[i].image, datasets::MeanRating(halves.first[i]),
                       datasets::MeanRating(halves.second[i])});
    }
    splits.push_back(CorrelationOf(means, kind));
  }
  const Estimate half = Bootstrap(images, [&](std::span<const int> chosen) {
    std::vector<double> defined;
    for (const Statistic& split : splits) {
      if (const double r = split(chosen); !std::isnan(r)) defined.push_back(r);
    }
    return Mean(defined);
  });
  return {half, {Limit(half.value), Limit(half.low), Limit(half.high), half.n}};
}

}  // namespace symbench::human_studies
