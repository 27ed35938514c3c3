// The batches that a recipe draws from its training images.

#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"
#include "learning/examples.h"

namespace symbench::learning {

class TrainingSet {
 public:
  // `indices` are the images to train on.
  TrainingSet(Recipe recipe, datasets::DatasetPtr dataset, std::vector<int> indices)
      : recipe_(std::move(recipe)),
        dataset_(std::move(dataset)),
        indices_(std::move(indices)),
        cache_(indices_.size()) {}

  int size() const { return static_cast<int>(indices_.size()); }

  // Each epoch takes every image once, in an order of its own. A batch depends only on the
  // recipe and the step.
  absl::StatusOr<std::vector<Example>> Batch(int step);

 private:
  absl::StatusOr<Source> SourceAt(int place);

  Recipe recipe_;
  datasets::DatasetPtr dataset_;
  std::vector<int> indices_;
  std::vector<std::optional<Source>> cache_;
  size_t cached_bytes_ = 0;
};

}  // namespace symbench::learning
