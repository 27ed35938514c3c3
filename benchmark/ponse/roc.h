// Accuracy and the ROC curve of a classifier, with intervals over scenes.

#pragma once

#include <vector>

#include "core/geometry.h"
#include "core/statistics.h"

namespace symbench::benchmark {

struct ScoredCase {
  double score = 0;  // Above 0 is a yes.
  bool positive = false;
  int scene = 0;  // From 0. Cases of one scene are resampled together.
};

struct RocSummary {
  Estimate accuracy{};
  Estimate balanced_accuracy{};  // The mean of the two classes' accuracies.
  Estimate auc{};                // Ties count half. Undefined unless both classes occur.
  std::vector<Point> curve{};    // True against false positive rate, from (0, 0) to (1, 1).
  Statistic auc_of_scenes{};     // For paired differences.
};

RocSummary SummariseRoc(std::vector<ScoredCase> cases, int scenes);

}  // namespace symbench::benchmark
