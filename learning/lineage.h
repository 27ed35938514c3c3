// What trained weights have seen, by which a detector keeps them away from their own training data.

#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/prediction.h"
#include "core/settings.h"
#include "core/signature.h"

namespace symbench::learning {

struct Lineage {
  std::optional<int> fold{};  // The fold of the recipe's data set that was held out.
  // The ShortHash of every image that the weights, or those they started from, were trained,
  // validated or calibrated on.
  std::set<std::string> seen{};
  std::vector<Signature> signatures{};  // Of those among them that are files, and so have copies.
  std::optional<Calibration> calibration{};
  // Facts for people: the validation score, the numbers of images, the precision.
  Settings notes{};
};

// The first 64 bits of a content hash.
std::string ShortHash(std::string_view hash);

// As the metadata of a safetensors file, and back. Entries that it does not know become notes.
Settings LineageMetadata(const Lineage& lineage);
absl::StatusOr<Lineage> ParseLineage(Settings metadata);

// Which of several weights serve an image: of those that never saw it or a copy, the ones of its
// fold or else the first. If all saw it, an image that has a fold, and so will be scored, is
// OutOfRange; any other gets the first.
absl::StatusOr<int> ChooseUnseen(const std::vector<Lineage>& lineages, std::string_view name,
                                 std::string_view hash, const Signature& signature,
                                 std::optional<int> fold);

}  // namespace symbench::learning
