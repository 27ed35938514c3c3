// The interface of every data set, real or generated: named images with their truth.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include <filesystem>
#include "absl/status/statusor.h"
#include "core/primitive.h"
#include "core/truth.h"
#include "io/image.h"

namespace symbench::datasets {

// Whatever is fitted to a data set is fitted on four folds and scored on the fifth.
inline constexpr int kFolds = 5;

// The maximum number of scenes in one generated data set.
inline constexpr int kMaxGeneratedScenes = 1'000'000;

struct Item {
  std::string name{};    // Unique in its set: the file's name without its extension.
  std::string subset{};  // Such as "art"; empty if the set has no parts.
  int fold = 0;
  std::filesystem::path path{};  // Empty for a generated image.
};

struct DatasetInfo {
  std::string name{};
  std::vector<Item> items{};
  // Images of the complete set that this part of it lacks.
  std::vector<std::string> absent{};
  // The metrics that its authors score it by.
  std::vector<std::string> metrics{"wf1"};
  // Where one is false, that kind was not labelled, and an empty list says nothing.
  bool labels_axes = true;
  bool labels_centres = false;

  std::vector<std::string> notes{};  // What its reader left out, for whoever sees its scores.
};

struct Sample {
  io::Image image;
  Truth truth{};
  std::vector<Primitive> primitives{};  // Only from generators of sparse scenes.
};

class Dataset {
 public:
  explicit Dataset(DatasetInfo info) : info_(std::move(info)) {}
  virtual ~Dataset() = default;

  const DatasetInfo& info() const { return info_; }
  int size() const { return static_cast<int>(info_.items.size()); }

  // Reads or generates the item at `index`. May be called from several threads at once.
  virtual absl::StatusOr<Sample> Load(int index) const = 0;

 private:
  DatasetInfo info_;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

std::vector<std::string> ItemNames(const DatasetInfo& info);

// Items named <prefix>_0000 and so on, with item i in fold i mod 5.
std::vector<Item> NumberedItems(const std::string& prefix, int count);

// A view of the items at these indices, which keep their names, subsets and folds.
DatasetPtr Select(const DatasetPtr& dataset, std::vector<int> indices);

// A fixed sample of `count` items, balanced over subsets and folds, in the set's own order. A
// smaller sample is part of every larger one. The whole set if it has no more than that.
DatasetPtr FixedSample(const DatasetPtr& dataset, int count);

}  // namespace symbench::datasets
