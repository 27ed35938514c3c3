// How well anything could predict people's mean answers, given how much they disagree.

#pragma once

#include <vector>

#include "datasets/ratings.h"
#include "human_studies/correlation.h"

namespace symbench {

// The answers about one thing: an image, or a region of one.
struct Judged {
  int image = 0;
  Answers answers{};
};

// The answers of two halves of the raters, for each thing.
struct Halves {
  std::vector<Answers> first{};
  std::vector<Answers> second{};
};

// Twenty random splits, the same on every run.
std::vector<Halves> SplitRaters(const std::vector<Judged>& things);

struct Ceiling {
  // The correlation h between the mean answers of two halves of the raters, averaged over splits.
  Estimate split_half{};
  // sqrt(2h / (1 + h)): by Spearman and Brown's formula, the correlation that the noiseless truth
  // would have with the mean of all the raters.
  Estimate limit{};
};

// Both are undefined with one rater or constant answers, and the limit also where h <= 0.
Ceiling NoiseCeiling(const std::vector<Judged>& things, int images, Correlation kind);

}  // namespace symbench
