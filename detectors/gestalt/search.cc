#include "detectors/gestalt/search.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/names.h"
#include "core/primitive.h"
#include "core/settings.h"
#include "core/status_macros.h"
#include "detectors/gestalt/grouping.h"

namespace symbench::detectors::gestalt {
namespace {

Level PrimitiveLevel(std::vector<Primitive> primitives) {
  std::ranges::sort(primitives, {}, [](const Primitive& p) {
    return std::tuple(-p.assessment, p.position.x, p.position.y, p.scale_px, p.orientation_rad);
  });
  Level level;
  for (const Primitive& p : primitives) {
    level.nodes.emplace_back().gestalt = {p.position, p.scale_px, p.orientation_rad, 2,
                                          p.assessment};
  }
  return level;
}

}  // namespace

absl::StatusOr<Pipeline> ParsePipeline(std::string_view text) {
  if (text == "flat") text = "reflection,prolongation";
  if (text == "deep") text = "frieze,reflection,prolongation";
  Pipeline pipeline;
  for (const std::string_view word : absl::StrSplit(text, ',')) {
    const auto found = std::find(kOperationNames.begin() + 1, kOperationNames.end(), word);
    if (found == kOperationNames.end()) {
      std::vector<std::string> known(kOperationNames.begin() + 1, kOperationNames.end());
      if (word == text) known.insert(known.end(), {"flat", "deep"});
      return UnknownName("pipeline or operation", word, known);
    }
    pipeline.push_back(static_cast<Operation>(found - kOperationNames.begin()));
  }
  return pipeline;
}

absl::Status Validate(const SearchOptions& options) {
  const Pipeline& pipeline = options.pipeline;
  RETURN_IF_ERROR(CheckRange("the pipeline's length", pipeline.size(), 1, kMaxLevels));
  for (size_t i = 0; i < pipeline.size(); ++i) {
    if (pipeline[i] == Operation::kLattice && (i == 0 || pipeline[i - 1] != Operation::kFrieze)) {
      return absl::InvalidArgumentError(
          "pipeline: a lattice is made of rows, so frieze must come just before it");
    }
  }
  if (!options.thresholds.empty() && options.thresholds.size() != pipeline.size()) {
    return absl::InvalidArgumentError(absl::StrCat("thresholds: ", options.thresholds.size(),
                                                   " given; expected one for each of the ",
                                                   pipeline.size(), " operations"));
  }
  for (const double threshold : options.thresholds) {
    RETURN_IF_ERROR(CheckRange("a threshold", threshold, 0, 1));
  }
  return CheckRange("neighbours", options.neighbours, 1, 1000);
}

absl::StatusOr<Levels> Search(std::span<const Primitive> primitives, const SearchOptions& options) {
  RETURN_IF_ERROR(Validate(options));
  RETURN_IF_ERROR(CheckPrimitives(primitives));
  Levels levels = {PrimitiveLevel({primitives.begin(), primitives.end()})};
  for (size_t i = 0; i < options.pipeline.size(); ++i) {
    const GroupingLimits limits =
        options.thresholds.empty()
            ? GroupingLimits{options.neighbours, static_cast<int>(primitives.size())}
            : GroupingLimits{options.neighbours, kMaxPrimitives, options.thresholds[i]};
    levels.push_back(Group(levels, options.pipeline[i], limits));
  }
  return levels;
}

}  // namespace symbench::detectors::gestalt
