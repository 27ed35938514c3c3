// The generated data sets that can be named like real ones.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/dataset.h"

namespace symbench::generators {

struct GeneratedSet {
  std::string name{};
  std::string summary{};
  absl::StatusOr<datasets::DatasetPtr> (*make)() = nullptr;
};

const std::vector<GeneratedSet>& AllGeneratedSets();

}  // namespace symbench::generators
