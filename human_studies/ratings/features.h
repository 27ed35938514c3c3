// The numbers from which people's ratings are predicted, for each rated image or each region
// with votes.

#pragma once

#include <map>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

#include "human_studies/audit/audit.h"
#include "human_studies/ratings/targets.h"
#include "human_studies/semantic/model.h"
#include "human_studies/study.h"
#include "runner/work.h"

namespace symbench::human_studies {

enum class FeatureGroup {
  kLayout,    // The size, position and orientation of the region or axis, without the image.
  kHalves,    // The paper's fs1.
  kPatches,   // fs2.
  kObjects,   // fs3. It has the poses only where the study's folder has keypoints.json.
  kBands,     // The correlation of mirrored pixels within 1/16, 1/8, 1/4, 1/2 and all of the width.
  kEvidence,  // A detector's.
};

struct FeatureTable {
  std::vector<RatingTarget> targets{};
  std::map<FeatureGroup, cv::Mat1f> groups{};    // Each has a row for each target.
  std::map<FeatureGroup, std::string> absent{};  // Why each of the others was not measured.
};

// What is judged: the images of a study with ratings, and otherwise the regions of its axes.
struct FeatureOptions {
  // What finds the axis of a rated image. Without one, or where it finds none, that is the
  // vertical centre line.
  std::optional<runner::Method> axis_finder{};
  bool objects = true;
};

// The model's settings for regions, which are small and many.
inline constexpr semantic::SemanticOptions kRegionOptions = {
    .search_side_px = 128, .half_height_px = 128, .detector_side_px = 480};

// `images` is a part of the study, and all rated if it has ratings. A region without a width is an
// error.
absl::StatusOr<FeatureTable> MeasureFeatures(const Study& study, const datasets::Dataset& images,
                                             const semantic::SemanticModel& model,
                                             const FeatureOptions& options,
                                             const runner::WorkOptions& work);

// For an image: the detector's best two scores, and the length and tilt of its best axis. For a
// region: the three numbers of its SeenAxis.
FeatureTable EvidenceFeatures(const Study& study, const Audit& audit);

}  // namespace symbench::human_studies
