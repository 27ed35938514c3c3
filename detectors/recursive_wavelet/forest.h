// The random forest that judges pairs of axes. OpenCV grows it; it is kept as a flat list of nodes,
// which loads at once and fits a safetensors file.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/signature.h"
#include "detectors/recursive_wavelet/pairs.h"

namespace symbench::detectors::recursive_wavelet {

struct LabelledPair {
  PairFeatures features{};
  bool marks_centre = false;
};

// The defaults are the paper's released model, except that OpenCV splits by Gini impurity and not
// by entropy.
struct ForestOptions {
  int trees = 100;
  int depth = 10;     // 1 to 25.
  int min_split = 2;  // The fewest pairs in a node that may be split.
  int features_per_split = 3;
  bool balanced = true;  // Whether classes weigh inversely to their frequency.
};

class Forest {
 public:
  // The same pairs always give the same forest. Both classes must occur.
  static absl::StatusOr<Forest> Grow(const std::vector<LabelledPair>& pairs,
                                     const ForestOptions& options = {});

  // Refuses bytes that are cut off, or are no such forest.
  static absl::StatusOr<Forest> Parse(std::string_view safetensors);
  std::string Serialise() const;

  // The mean over the trees of the share of centres in the pair's leaf. Over 0.5 is a yes.
  double Probability(const PairFeatures& features) const;

  // How it was made. Stored with it.
  std::map<std::string, std::string> metadata;

 private:
  struct Flattening;

  // Each tree is in pre-order. A pair whose feature is at most the node's value goes on to the next
  // node, and any other to the right one. A leaf has feature -1, and its share as its value.
  std::vector<int32_t> roots_;
  std::vector<int32_t> features_;
  std::vector<int32_t> rights_;
  std::vector<float> values_;
};

// The entry of a forest's metadata that lists the hashes of its training images.
inline constexpr char kTrainingImages[] = "training_images";
inline constexpr char kTrainingSignatures[] = "training_signatures";

// Whether the forest was trained on the image with this hash.
bool HasSeen(const Forest& forest, const std::string& hash, const Signature& signature);

}  // namespace symbench::detectors::recursive_wavelet
