// The classifiers of Tables II and III of Ponse et al., as OpenCV's ml module has them.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "detectors/recursive_wavelet/forest.h"

namespace symbench::benchmark {

// Above 0 is a yes.
using PairScorer = std::function<double(const detectors::recursive_wavelet::PairFeatures&)>;

struct PairClassifier {
  std::string name{};
  double published_accuracy = 0;
  double published_auc = 0;
  // The pairs hold both classes.
  std::function<PairScorer(const std::vector<detectors::recursive_wavelet::LabelledPair>&)> train{};
};

// The linear ones get standardised features, which OpenCV's solvers need; the others get them raw,
// as in the paper. All but the forests learn from at most 2,000 pairs.
std::vector<PairClassifier> Table2Classifiers();
std::vector<PairClassifier> Table3Classifiers();

PairScorer ScorerOf(detectors::recursive_wavelet::Forest forest);

}  // namespace symbench::benchmark
