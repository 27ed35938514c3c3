// The flags of `symbench train`, and what every kind of training takes from them.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/neural/checkpoints.h"

namespace symbench {

struct TrainFlags {
  std::string recipe{};
  std::string out{};
  std::string dataset{};
  std::vector<std::string> folds = {"0"};
  std::vector<std::string> settings{};
  std::string start{};
  std::string device = "cpu";
  std::string precision = "fastest";
  int threads = 1;
};

// What --set changes.
absl::StatusOr<Settings> ChangesOf(const TrainFlags& flags);

// The folds to hold out, one run each.
std::vector<std::optional<int>> FoldsOf(const TrainFlags& flags);

// Where a run's weights go. Its progress goes to standard error.
RunOutput OutputOf(const TrainFlags& flags, std::optional<int> fold);

}  // namespace symbench
