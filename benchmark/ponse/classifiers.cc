#include "benchmark/ponse/classifiers.h"

#include <algorithm>
#include <array>
#include <utility>

#include "opencv2/ml.hpp"

namespace symbench::benchmark {
namespace {

using detectors::recursive_wavelet::Forest;
using detectors::recursive_wavelet::ForestOptions;
using detectors::recursive_wavelet::kPairFeatures;
using detectors::recursive_wavelet::LabelledPair;
using detectors::recursive_wavelet::PairFeatures;
using Pairs = std::vector<detectors::recursive_wavelet::LabelledPair>;
using Train = std::function<PairScorer(const Pairs&)>;

constexpr size_t kMaxPairs = 2000;
constexpr int kUnlimitedDepth = 25;  // OpenCV's maximum.
constexpr int kNeighbours = 5;

cv::Mat1f RowOf(const detectors::recursive_wavelet::PairFeatures& features) {
  return cv::Mat1f(features, true).reshape(1, 1);
}

struct Table {
  cv::Mat1f features{};
  cv::Mat1f answers{};  // 1 for a centre, and else 0.
};

// At most kMaxPairs, evenly spaced within each class.
Table Tabulate(Pairs pairs) {
  std::ranges::stable_sort(pairs, {}, &detectors::recursive_wavelet::LabelledPair::marks_centre);
  const size_t count = std::min(pairs.size(), kMaxPairs);
  Table table;
  for (size_t i = 0; i < count; ++i) {
    const detectors::recursive_wavelet::LabelledPair& pair =
        pairs[i * (pairs.size() - 1) / (count - 1)];
    table.features.push_back(RowOf(pair.features));
    table.answers.push_back(pair.marks_centre ? 1.F : 0.F);
  }
  return table;
}

Train Standardised(Train train) {
  return [train = std::move(train)](Pairs pairs) -> PairScorer {
    const cv::Mat1f features = Tabulate(pairs).features;
    std::array<std::pair<cv::Scalar, cv::Scalar>, detectors::recursive_wavelet::kPairFeatures>
        spreads;
    for (int i = 0; i < detectors::recursive_wavelet::kPairFeatures; ++i) {
      cv::meanStdDev(features.col(i), spreads[i].first, spreads[i].second);
    }
    const auto standardise = [spreads](detectors::recursive_wavelet::PairFeatures values) {
      for (int i = 0; i < detectors::recursive_wavelet::kPairFeatures; ++i) {
        const auto& [mean, deviation] = spreads[i];
        values[i] = deviation[0] > 0 ? (values[i] - mean[0]) / deviation[0] : 0;
      }
      return values;
    };
    for (detectors::recursive_wavelet::LabelledPair& pair : pairs)
      pair.features = standardise(pair.features);
    return [standardise,
            score = train(pairs)](const detectors::recursive_wavelet::PairFeatures& values) {
      return score(standardise(values));
    };
  };
}

Train Trees(const detectors::recursive_wavelet::ForestOptions& options) {
  return [options](const Pairs& pairs) {
    return ScorerOf(detectors::recursive_wavelet::Forest::Grow(pairs, options).value());
  };
}

PairScorer Linear(const cv::Mat1f& weights, double offset) {
  return [weights, offset](const detectors::recursive_wavelet::PairFeatures& values) {
    return weights.dot(RowOf(values)) + offset;
  };
}

Train Logistic(int iterations, int penalty) {
  return Standardised([=](const Pairs& pairs) {
    const Table table = Tabulate(pairs);
    const auto model = cv::ml::LogisticRegression::create();
    model->setLearningRate(0.5);
    model->setIterations(iterations);
    model->setRegularization(penalty);
    model->train(table.features, cv::ml::ROW_SAMPLE, table.answers);
    const cv::Mat1f thetas = model->get_learnt_thetas();
    return Linear(thetas.colRange(1, thetas.cols), thetas(0));
  });
}

Train StochasticGradient() {
  return Standardised([](const Pairs& pairs) {
    const Table table = Tabulate(pairs);
    const auto model = cv::ml::SVMSGD::create();
    model->setOptimalParameters();
    model->train(table.features, cv::ml::ROW_SAMPLE, cv::Mat1f(2 * table.answers - 1));
    return Linear(model->getWeights(), model->getShift());
  });
}

// `gamma` gives the width of a Gaussian kernel from the features' variance.
Train Svm(int kernel, int iterations, double (*gamma)(double) = nullptr) {
  return [=](const Pairs& pairs) -> PairScorer {
    const Table table = Tabulate(pairs);
    const auto model = cv::ml::SVM::create();
    model->setKernel(kernel);
    model->setTermCriteria({cv::TermCriteria::MAX_ITER + cv::TermCriteria::EPS, iterations, 1e-3});
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(table.features, mean, deviation);
    if (gamma != nullptr) model->setGamma(gamma(deviation[0] * deviation[0]));
    model->train(table.features, cv::ml::ROW_SAMPLE, cv::Mat1i(table.answers));
    // The margin is positive for the lower label.
    return [model](const detectors::recursive_wavelet::PairFeatures& values) {
      return -model->predict(RowOf(values), cv::noArray(), cv::ml::StatModel::RAW_OUTPUT);
    };
  };
}

Train LinearSvm(int iterations) { return Standardised(Svm(cv::ml::SVM::LINEAR, iterations)); }

PairScorer Neighbours(const Pairs& pairs) {
  const Table table = Tabulate(pairs);
  const auto model = cv::ml::KNearest::create();
  model->setIsClassifier(false);
  model->setDefaultK(kNeighbours);
  model->train(table.features, cv::ml::ROW_SAMPLE, table.answers);
  return [model](const detectors::recursive_wavelet::PairFeatures& values) {
    cv::Mat1f votes;
    model->findNearest(RowOf(values), kNeighbours, cv::noArray(), votes);
    return cv::mean(votes)[0] - 0.5;
  };
}

PairScorer DecisionTree(const Pairs& pairs) {
  const Table table = Tabulate(pairs);
  const auto model = cv::ml::DTrees::create();
  model->setMaxDepth(kUnlimitedDepth);
  model->setMinSampleCount(1);
  model->setCVFolds(0);
  model->train(table.features, cv::ml::ROW_SAMPLE, cv::Mat1i(table.answers));
  return [model](const detectors::recursive_wavelet::PairFeatures& values) {
    return model->predict(RowOf(values)) - 0.5;
  };
}

}  // namespace

std::vector<PairClassifier> Table2Classifiers() {
  constexpr int kToConvergence = 100'000;
  return {
      {"Logistic regression", 0.82181, 0.50, Logistic(1000, cv::ml::LogisticRegression::REG_L2)},
      {"Random forest, defaults", 0.85381, 0.94,
       Trees({.depth = kUnlimitedDepth, .balanced = false})},
      {"Kernel SVM", 0.19588, 0.51,
       Svm(cv::ml::SVM::RBF, kToConvergence,
           [](double variance) {
             return 1 / (detectors::recursive_wavelet::kPairFeatures * variance);
           })},
      {"Kernel SVM, gamma 1/12", 0.88888, 0.76,
       Svm(cv::ml::SVM::RBF, kToConvergence,
           [](double) { return 1.0 / detectors::recursive_wavelet::kPairFeatures; })},
      {"Nearest neighbours", 0.86131, 0.71, Neighbours},
      {"Decision tree", 0.87025, 0.67, DecisionTree},
      {"Linear, stochastic gradient", 0.46510, 0.58, StochasticGradient()},
      {"Linear SVM, 5,000 iterations", 0.88024, 0.94, LinearSvm(5000)}};
}

std::vector<PairClassifier> Table3Classifiers() {
  return {{"Forest, depth 10", 0.97348, 0.996, Trees({})},
          {"Forest, depth 20, splits of 6 or more", 0.87452, 0.994,
           Trees({.depth = 20, .min_split = 6})},
          {"Linear SVM, 20,000 iterations", 0.92990, 0.969, LinearSvm(20'000)},
          {"Linear with an L1 penalty", 0.92191, 0.973,
           Logistic(1000, cv::ml::LogisticRegression::REG_L1)}};
}

PairScorer ScorerOf(detectors::recursive_wavelet::Forest forest) {
  return [forest = std::move(forest)](const detectors::recursive_wavelet::PairFeatures& values) {
    return forest.Probability(values) - 0.5;
  };
}

}  // namespace symbench::benchmark
