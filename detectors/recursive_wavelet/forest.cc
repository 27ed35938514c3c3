#include "detectors/recursive_wavelet/forest.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/random.h"
#include "core/status_macros.h"
#include "nn/safetensors.h"
#include "opencv2/ml.hpp"

namespace symbench::detectors::recursive_wavelet {
namespace {

template <typename T>
constexpr const char* kTypeName = std::is_same_v<T, float> ? "F32" : "I32";

template <typename T>
nn::StoredTensor View(const std::vector<T>& values) {
  return {kTypeName<T>,
          {std::ssize(values)},
          {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
}

template <typename T>
absl::Status Copy(const nn::TensorFile& file, const std::string& name, std::vector<T>& values) {
  const auto tensor = file.tensors.find(name);
  if (tensor == file.tensors.end() || tensor->second.type != kTypeName<T> ||
      tensor->second.bytes.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("not a forest: it lacks the ", kTypeName<T>, " tensor '", name, "'"));
  }
  values.resize(tensor->second.bytes.size() / sizeof(T));
  tensor->second.bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  return absl::OkStatus();
}

// As a regression on 0 and 1. Its splits are those of Gini impurity, and unlike OpenCV's
// classification trees its leaves keep the share of each class.
cv::Ptr<cv::ml::TrainData> AsRegression(const std::vector<LabelledPair>& pairs,
                                        float centre_weight) {
  const int count = static_cast<int>(pairs.size());
  cv::Mat1f features(count, kPairFeatures);
  cv::Mat1f answers(count, 1);
  cv::Mat1f weights(count, 1);
  for (int i = 0; i < count; ++i) {
    std::ranges::copy(pairs[i].features, features[i]);
    answers(i) = pairs[i].marks_centre ? 1 : 0;
    weights(i) = pairs[i].marks_centre ? centre_weight : 1;
  }
  return cv::ml::TrainData::create(features, cv::ml::ROW_SAMPLE, answers, cv::noArray(),
                                   cv::noArray(), weights);
}

}  // namespace

struct Forest::Flattening {
  void Append(int index) const {
    const cv::ml::DTrees::Node& node = trees.getNodes()[index];
    const size_t place = forest.values_.size();
    const bool leaf = node.split < 0;
    forest.features_.push_back(leaf ? -1 : trees.getSplits()[node.split].varIdx);
    forest.values_.push_back(leaf ? node.value : trees.getSplits()[node.split].c);
    forest.rights_.push_back(0);
    if (leaf) return;
    Append(node.left);
    forest.rights_[place] = static_cast<int32_t>(forest.values_.size());
    Append(node.right);
  }

  const cv::ml::RTrees& trees;
  Forest& forest;
};

absl::StatusOr<Forest> Forest::Grow(const std::vector<LabelledPair>& pairs,
                                    const ForestOptions& options) {
  const auto centres = std::ranges::count_if(pairs, &LabelledPair::marks_centre);
  const auto others = std::ssize(pairs) - centres;
  if (centres == 0 || others == 0) {
    return absl::InvalidArgumentError(absl::StrCat("A forest needs pairs of both kinds; ", centres,
                                                   " mark a centre and ", others, " do not"));
  }
  const cv::Ptr<cv::ml::RTrees> trees = cv::ml::RTrees::create();
  trees->setMaxDepth(options.depth);
  // OpenCV leaves a node whole if it has no more than this.
  trees->setMinSampleCount(options.min_split - 1);
  trees->setActiveVarCount(options.features_per_split);
  trees->setRegressionAccuracy(1e-4);
  trees->setTermCriteria({cv::TermCriteria::MAX_ITER, options.trees, 0});
  const OpenCvSeed seed(1);
  trees->train(AsRegression(pairs, options.balanced ? 1.0 * others / centres : 1));

  Forest forest;
  for (const int root : trees->getRoots()) {
    forest.roots_.push_back(static_cast<int32_t>(forest.values_.size()));
    Flattening{*trees, forest}.Append(root);
  }
  return forest;
}

absl::StatusOr<Forest> Forest::Parse(std::string_view safetensors) {
  ASSIGN_OR_RETURN(const nn::TensorFile file, nn::ParseSafetensors(safetensors));
  Forest forest;
  forest.metadata = file.metadata;
  RETURN_IF_ERROR(Copy(file, "roots", forest.roots_));
  RETURN_IF_ERROR(Copy(file, "features", forest.features_));
  RETURN_IF_ERROR(Copy(file, "rights", forest.rights_));
  RETURN_IF_ERROR(Copy(file, "values", forest.values_));
  const auto nodes = std::ssize(forest.values_);
  bool sound =
      std::ssize(forest.features_) == nodes && std::ssize(forest.rights_) == nodes &&
      std::ranges::all_of(forest.roots_, [&](int root) { return root >= 0 && root < nodes; });
  // Every step leads forward and stays inside, so every walk ends in a leaf.
  for (int i = 0; sound && i < nodes; ++i) {
    sound = forest.features_[i] < 0 ? forest.values_[i] >= 0 && forest.values_[i] <= 1
                                    : forest.features_[i] < kPairFeatures &&
                                          forest.rights_[i] > i && forest.rights_[i] < nodes;
  }
  if (!sound) return absl::InvalidArgumentError("not a forest: its nodes do not form trees");
  return forest;
}

std::string Forest::Serialise() const {
  return nn::SerialiseSafetensors({.tensors = {{"roots", View(roots_)},
                                               {"features", View(features_)},
                                               {"rights", View(rights_)},
                                               {"values", View(values_)}},
                                   .metadata = metadata});
}

double Forest::Probability(const PairFeatures& features) const {
  double sum = 0;
  for (int32_t node : roots_) {
    while (features_[node] >= 0) {
      node = features[features_[node]] <= values_[node] ? node + 1 : rights_[node];
    }
    sum += values_[node];
  }
  return sum / roots_.size();
}

bool HasSeen(const Forest& forest, const std::string& hash, const Signature& signature) {
  if (const auto text = forest.metadata.find(kTrainingSignatures); text != forest.metadata.end()) {
    const std::optional<std::vector<Signature>> signatures = ParseSignatures(text->second);
    if (signatures && IsCopyOfAny(signature, *signatures)) return true;
  }
  const auto images = forest.metadata.find(kTrainingImages);
  return !hash.empty() && images != forest.metadata.end() &&
         absl::StrContains(images->second, hash);
}

}  // namespace symbench::detectors::recursive_wavelet
