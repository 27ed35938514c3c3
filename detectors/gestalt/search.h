// The search for Gestalts: a pipeline of operations, applied level by level to the primitives.

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/primitive.h"
#include "detectors/gestalt/level.h"

namespace symbench::detectors::gestalt {

using Pipeline = std::vector<Operation>;

inline constexpr int kMaxLevels = 6;

// Reads the paper's "flat" (reflection,prolongation) or "deep" (frieze,reflection,prolongation), or
// any operations separated by commas.
absl::StatusOr<Pipeline> ParsePipeline(std::string_view text);

struct SearchOptions {
  Pipeline pipeline = {Operation::kReflection, Operation::kProlongation};  // 1 to 6 operations.
  // Without thresholds, each level keeps its N best, N being the number of primitives: the paper's
  // search by constant false alarm rate. With one in [0, 1] for each operation, a level keeps those
  // assessed above it, but never more than the best kMaxPrimitives.
  std::vector<double> thresholds{};
  // The partners tried for each Gestalt, 1 to 1,000. Up to one more primitives than this, the
  // search is the paper's over all pairs.
  int neighbours = 64;
};

// Names the first option that is out of its range.
absl::Status Validate(const SearchOptions& options);

// One level for the primitives and one for each operation. The order of the primitives does not
// matter. Fails only on a bad option, or on what CheckPrimitives refuses.
absl::StatusOr<Levels> Search(std::span<const Primitive> primitives, const SearchOptions& options);

}  // namespace symbench::detectors::gestalt
