// A data set divided for training, and the batches drawn from it.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "detectors/neural/examples.h"

namespace symbench {

// Whether the authors of its data set keep the item for testing.
bool IsTestPart(const Item& item);

class TrainingSet {
 public:
  // Leaves out `fold`, any test part, and copies of their pictures. One in eight of the rest, and
  // at most 200, is kept for validation; they are chosen by content, whatever the seed.
  static absl::StatusOr<TrainingSet> Make(const Recipe& recipe, DatasetPtr dataset,
                                          std::optional<int> fold);

  int size() const { return static_cast<int>(training_.size()); }
  const std::vector<Sample>& validation() const { return validation_; }

  // The content hashes of the training and the validation pictures.
  const std::vector<std::string>& hashes() const { return hashes_; }

  // Changes if any of those pictures or their labels do.
  const std::string& digest() const { return digest_; }

  // Each epoch takes every picture once, in an order of its own. A batch depends only on the
  // recipe and the step.
  absl::StatusOr<std::vector<Example>> Batch(int step);

 private:
  absl::StatusOr<Source> SourceAt(int place);

  Recipe recipe_;
  DatasetPtr dataset_;
  std::vector<int> training_;  // Indices in the data set.
  std::vector<Sample> validation_;
  std::vector<std::string> hashes_;
  std::string digest_;
  std::vector<std::optional<Source>> cache_;
  size_t cached_bytes_ = 0;
};

}  // namespace symbench
