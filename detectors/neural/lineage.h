// What trained weights have seen, by which a detector keeps them away from their own training data.

#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/detector.h"
#include "detectors/neural/settings.h"

namespace symbench {

struct Lineage {
  std::optional<int> fold{};  // The fold of the recipe's data set that was held out.
  // The ShortHash of every picture that the weights, or those they started from, were trained,
  // validated or calibrated on.
  std::set<std::string> seen{};
  std::optional<Calibration> calibration{};
  // Facts for people: the validation score, the numbers of images, the precision.
  Settings notes{};
};

// The first 64 bits of a content hash.
std::string ShortHash(std::string_view hash);

// As the metadata of a safetensors file, and back. Entries that it does not know become notes.
Settings LineageMetadata(const Lineage& lineage);
absl::StatusOr<Lineage> ParseLineage(Settings metadata);

// Which of several weights answer a query: the first, unless the picture will be scored. Then they
// are those of its fold, or else the first that never saw it. OutOfRange if all did.
absl::StatusOr<int> ChooseUnseen(const std::vector<Lineage>& lineages, const Query& query);

}  // namespace symbench
