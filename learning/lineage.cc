#include "learning/lineage.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/status_macros.h"
#include "datasets/pix2per_manifest.h"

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

std::vector<Signature> Pix2perSignatures(const std::set<std::string>& seen) {
  std::vector<Signature> signatures;
  for (const datasets::Pix2perEntry& entry : datasets::Pix2perManifest()) {
    if (seen.contains(ShortHash(entry.image_sha256))) signatures.push_back(entry.signature);
  }
  return signatures;
}

}  // namespace

std::string ShortHash(std::string_view hash) { return std::string(hash.substr(0, 16)); }

Settings LineageMetadata(const Lineage& lineage) {
  Settings metadata = lineage.notes;
  metadata["seen"] = absl::StrJoin(lineage.seen, " ");
  if (!lineage.signatures.empty()) metadata["signatures"] = SignaturesText(lineage.signatures);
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
  const std::optional<std::vector<Signature>> signatures = ParseSignatures(metadata["signatures"]);
  if (!signatures)
    return absl::InvalidArgumentError("its signatures of training images are damaged");
  // Weights of format version 1 record only hashes, of which those of PIX2PER are known.
  lineage.signatures = signatures->empty() ? Pix2perSignatures(lineage.seen) : *signatures;
  metadata.erase("seen");
  metadata.erase("signatures");
  lineage.notes = std::move(metadata);
  return lineage;
}

absl::StatusOr<int> ChooseUnseen(const std::vector<Lineage>& lineages, std::string_view name,
                                 std::string_view hash, const Signature& signature,
                                 std::optional<int> fold) {
  std::optional<int> chosen;
  for (int i = 0; i < std::ssize(lineages); ++i) {
    if (lineages[i].seen.contains(ShortHash(hash)) ||
        IsCopyOfAny(signature, lineages[i].signatures))
      continue;
    if (!fold || lineages[i].fold == fold) return i;
    if (!chosen) chosen = i;
  }
  if (chosen || !fold) return chosen.value_or(0);
  return absl::OutOfRangeError(absl::StrCat("all the weights were trained on '", name, "'"));
}

}  // namespace symbench::learning
