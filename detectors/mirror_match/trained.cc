#include "detectors/mirror_match/trained.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace symbench::mirror_match {
namespace {

absl::StatusOr<Trained> Parse(Settings metadata, const Settings& changes) {
  const auto design = metadata.extract("design");
  const auto confidence = metadata.extract("confidence");
  if (design.empty() || confidence.empty()) {
    return absl::InvalidArgumentError(
        "it was not written by `symbench train mirror_match` or `mirror_match_fast`");
  }
  Trained trained;
  ASSIGN_OR_RETURN(trained.design, ParseDesign(design.mapped(), changes));
  ASSIGN_OR_RETURN(trained.confidence, Confidence::Parse(confidence.mapped()));
  ASSIGN_OR_RETURN(trained.lineage, ParseLineage(std::move(metadata)));
  return trained;
}

}  // namespace

Settings MetadataOf(const Trained& trained) {
  Settings metadata = LineageMetadata(trained.lineage);
  metadata["design"] = DesignText(trained.design);
  metadata["confidence"] = trained.confidence.Text();
  return metadata;
}

absl::StatusOr<Trained> TrainedOf(const Weights& weights, const Settings& changes) {
  absl::StatusOr<Trained> trained = Parse(weights.file.metadata, changes);
  if (trained.ok()) return trained;
  return absl::InvalidArgumentError(absl::StrCat(weights.name, ": ", trained.status().message()));
}

}  // namespace symbench::mirror_match
