#include "human_studies/ceiling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.h"

namespace symbench {
namespace {

constexpr int kSplits = 20;

double Limit(double split_half) {
  return split_half > 0 ? std::sqrt(2 * split_half / (1 + split_half)) : kUndefined;
}

}  // namespace

std::vector<Halves> SplitRaters(const std::vector<Judged>& things) {
  int raters = 0;
  for (const Judged& thing : things) {
    for (const Answer& answer : thing.answers) raters = std::max(raters, answer.rater + 1);
  }
  std::vector<Halves> splits(kSplits);
  for (int split = 0; split < kSplits; ++split) {
    std::vector<int> places(raters);
    std::iota(places.begin(), places.end(), 0);
    Random(0, "split half", split).Shuffle(places);
    for (const Judged& thing : things) {
      Answers& first = splits[split].first.emplace_back();
      Answers& second = splits[split].second.emplace_back();
      for (const Answer& answer : thing.answers) {
        (places[answer.rater] % 2 == 0 ? first : second).push_back(answer);
      }
    }
  }
  return splits;
}

Ceiling NoiseCeiling(const std::vector<Judged>& things, int images, Correlation kind) {
  std::vector<Statistic> splits;
  for (const Halves& halves : SplitRaters(things)) {
    std::vector<Observation> means;
    means.reserve(things.size());
    for (size_t i = 0; i < things.size(); ++i) {
      means.push_back({things[i].image, MeanAnswer(halves.first[i]), MeanAnswer(halves.second[i])});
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

}  // namespace symbench
