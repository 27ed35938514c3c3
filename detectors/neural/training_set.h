// A data set divided for training, and the batches drawn from it.

#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "detectors/neural/examples.h"
#include "detectors/neural/split.h"

namespace symbench {

class TrainingSet {
 public:
  static absl::StatusOr<TrainingSet> Make(const Recipe& recipe, DatasetPtr dataset,
                                          std::optional<int> fold);

  int size() const { return static_cast<int>(split_.training.size()); }
  const std::vector<Sample>& validation() const { return validation_; }

  const Split& split() const { return split_; }

  // Each epoch takes every picture once, in an order of its own. A batch depends only on the
  // recipe and the step.
  absl::StatusOr<std::vector<Example>> Batch(int step);

 private:
  absl::StatusOr<Source> SourceAt(int place);

  Recipe recipe_;
  DatasetPtr dataset_;
  Split split_;
  std::vector<Sample> validation_;
  std::vector<std::optional<Source>> cache_;
  size_t cached_bytes_ = 0;
};

}  // namespace symbench
