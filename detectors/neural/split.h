// Which pictures of a data set a run trains on, and which it validates on.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench {

// Whether the authors of its data set keep the item for testing.
bool IsTestPart(const Item& item);

struct Split {
  std::vector<int> training{};  // Indices in the data set.
  std::vector<int> validation{};
  std::vector<std::string> hashes{};  // Of the content of the pictures of both.
  std::string digest{};               // Changes if any of those pictures or their labels do.
};

// Leaves out `fold`, any test part, and copies of their pictures. One in `validate_every` of the
// rest, and at most 200, is kept for validation; they are chosen by content, whatever the seed.
absl::StatusOr<Split> SplitForTraining(const Dataset& dataset, std::optional<int> fold,
                                       int validate_every = 8);

}  // namespace symbench
