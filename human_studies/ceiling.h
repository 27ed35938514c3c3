// How well anything could predict people's mean answers, given how much they disagree.

#pragma once

#include <vector>

#include "datasets/ratings.h"
#include "human_studies/correlation.h"

namespace symbench::human_studies {

// The answers about one thing: an image, or a region of one.
struct ImageRatings {
  int image = 0;
  datasets::Ratings given_ratings{};
};

// The answers of two halves of the raters, for each thing.
struct Halves {
  std::vector<datasets::Ratings> first{};
  std::vector<datasets::Ratings> second{};
};

// Twenty random splits, the same on every run.
std::vector<Halves> SplitRaters(const std::vector<ImageRatings>& things);

struct Ceiling {
  // The correlation h between the mean answers of two halves of the raters, averaged over splits.
  Estimate split_half{};
  // sqrt(2h / (1 + h)): by Spearman and Brown's formula, the correlation that the noiseless truth
  // would have with the mean of all the raters.
  Estimate limit{};
};

// Both are undefined with one rater or constant answers, and the limit also where h <= 0.
Ceiling NoiseCeiling(const std::vector<ImageRatings>& things, int images, Correlation kind);

}  // namespace symbench::human_studies
