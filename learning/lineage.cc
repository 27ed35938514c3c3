#include "learning/lineage.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/status_macros.h"

namespace symbench::learning {
namespace {

// Takes the entry out of the metadata. One that is absent gives nothing.
absl::StatusOr<std::optional<double>> TakeNumber(Settings& metadata, const std::string& name,
                                                 double high) {
  const auto entry = metadata.extract(name);
  if (entry.empty()) return std::nullopt;
  double value = 0;
  if (absl::SimpleAtod(entry.mapped(), &value) && value >= 0 && value <= high) return value;
  return absl::InvalidArgumentError(
      absl::StrCat("its ", name, " is '", entry.mapped(), "', but must be from 0 to ", high));
}

}  // namespace

std::string ShortHash(std::string_view hash) { return std::string(hash.substr(0, 16)); }

Settings LineageMetadata(const Lineage& lineage) {
  Settings metadata = lineage.notes;
  metadata["seen"] = absl::StrJoin(lineage.seen, " ");
  if (lineage.fold) metadata["fold"] = absl::StrCat(*lineage.fold);
  if (lineage.calibration) {
    metadata["map_threshold"] = absl::StrCat(lineage.calibration->map_threshold);
    metadata["least_segment_score"] = absl::StrCat(lineage.calibration->min_segment_score);
  }
  return metadata;
}

absl::StatusOr<Lineage> ParseLineage(Settings metadata) {
  Lineage lineage;
  lineage.seen = absl::StrSplit(metadata["seen"], ' ', absl::SkipEmpty());
  ASSIGN_OR_RETURN(lineage.fold, TakeNumber(metadata, "fold", 1000));
  ASSIGN_OR_RETURN(const auto threshold, TakeNumber(metadata, "map_threshold", 1));
  ASSIGN_OR_RETURN(const auto min_score, TakeNumber(metadata, "least_segment_score", 1));
  if (threshold && min_score) lineage.calibration = Calibration{*threshold, *min_score};
  metadata.erase("seen");
  lineage.notes = std::move(metadata);
  return lineage;
}

absl::StatusOr<int> ChooseUnseen(const std::vector<Lineage>& lineages, std::string_view name,
                                 std::string_view hash, std::optional<int> fold) {
  if (!fold) return 0;
  std::optional<int> chosen;
  for (int i = 0; i < std::ssize(lineages); ++i) {
    if (lineages[i].seen.contains(ShortHash(hash))) continue;
    if (lineages[i].fold == fold) return i;
    if (!chosen) chosen = i;
  }
  if (chosen) return *chosen;
  return absl::OutOfRangeError(absl::StrCat("all the weights were trained on '", name, "'"));
}

}  // namespace symbench::learning
