// Which images of a data set a run trains on, and which it validates on.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/signature.h"
#include "core/symmetry.h"
#include "datasets/dataset.h"

namespace symbench::learning {

// Whether the authors of its data set keep the item for testing.
bool IsTestPart(const datasets::Item& item);

struct Split {
  std::vector<int> training{};  // Indices in the data set.
  std::vector<int> validation{};
  std::vector<std::string> hashes{};    // Of the content of the images of both.
  std::vector<Signature> signatures{};  // Of those that are files.
  std::string digest{};                 // Changes if any of those images or their labels do.
};

// An error unless the data set labels this kind of symmetry.
absl::Status CheckLabelled(const datasets::DatasetInfo& dataset, Symmetry symmetry);

// Leaves out `fold`, any test part, and copies of their images. One in `validate_every` of the
// rest, and at most 200, is kept for validation; they are chosen by content, whatever the seed.
absl::StatusOr<Split> SplitForTraining(const datasets::Dataset& dataset, std::optional<int> fold,
                                       int validate_every = 8);

}  // namespace symbench::learning
