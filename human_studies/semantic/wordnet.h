// The nouns of WordNet 3.0, the classes of ImageNet and COCO among them, and how alike two are.

#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace symbench::human_studies::semantic {

// A meaning, by its offset in data.noun. ImageNet writes it with an "n" in front.
using Synset = int;

// In the order of a classifier's outputs.
const std::vector<Synset>& ImageNetSynsets();

struct CocoClass {
  std::string name{};
  Synset synset = 0;
};

// By COCO's category number.
const std::map<int, CocoClass>& CocoClasses();

struct WeightedSynset {
  Synset synset = 0;
  double weight = 0;
};

class WordNet {
 public:
  // From the pinned environment.
  static absl::StatusOr<WordNet> Open();

  // A class of COCO, or else the commonest sense of a noun.
  std::optional<Synset> Find(std::string_view noun) const;

  // Its first word, such as "tench".
  std::string Name(Synset synset) const;

  // Wu and Palmer's measure: the greatest 2d / (2d + a + b) over common ancestors, where d counts
  // the nodes on the ancestor's longest path to the root, and a and b the fewest steps up to it.
  double Similarity(Synset first, Synset second) const;

  // The sum over all pairs, weighted by the product of their weights.
  double Similarity(std::span<const WeightedSynset> first,
                    std::span<const WeightedSynset> second) const;

 private:
  struct Ancestor {
    int steps = 0;
    int depth = 0;
  };
  using Ancestry = std::map<Synset, Ancestor>;

  std::vector<std::string_view> Fields(Synset synset) const;
  Ancestry AncestryOf(Synset synset) const;
  static double Similarity(const Ancestry& first, const Ancestry& second);

  std::string data_;
  std::string index_;
};

}  // namespace symbench::human_studies::semantic
