// The interface of every score. A metric knows predictions and truths, and no detector.
//
// Scoring has two steps. Tally looks at one image, is the costly one, and is cached. Summarise
// sees all the tallies, so it can fit a setting on other folds or pool counts over images.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/prediction.h"
#include "core/statistics.h"
#include "core/truth.h"

namespace symbench::metrics {

struct ImageTally {
  std::vector<double> values{};  // Whatever Tally returned.
  int fold = 0;
};

// One number that a metric reports, such as "recall". Its name is unique among all metrics.
struct Measure {
  std::string name{};
  std::vector<double> per_image{};  // In the order of the tallies; may hold kUndefined.
  // The score of a set of images, where that is not the mean of `per_image`. It must own what it
  // reads, and be quick: the bootstrap calls it thousands of times.
  Statistic pooled{};
};

// Such as precision (y) against recall (x), over all the images.
struct Curve {
  std::string name{};
  std::vector<Point> points{};
};

struct Scores {
  std::vector<Measure> measures{};
  std::vector<Curve> curves{};
  std::vector<std::string> notes{};  // What was fitted, and what a reader should know.
};

class Metric {
 public:
  virtual ~Metric() = default;

  // Its name, version and options, such as "wf1 v1 (M = 3, 10 px)". Results record it, and it
  // keys the cache. Raise the version when the same input would score differently.
  virtual std::string Id() const = 0;

  // Axes and centres come sorted by falling score, and maps have the truth's size.
  virtual absl::StatusOr<std::vector<double>> Tally(const Prediction& prediction,
                                                    const Truth& truth) const = 0;

  virtual Scores Summarise(std::span<const ImageTally> tallies) const = 0;
};

}  // namespace symbench::metrics
