// One prediction set beside the axes that people saw in the image.

#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/prediction.h"
#include "core/truth.h"

namespace symbench::human_studies {

// An axis that people saw, and what the detector makes of it.
struct SeenAxis {
  Segment segment{};
  double votes = 0;
  // The mean of the detector's map along it. For a list of axes, the map is at each point the
  // greatest relative score within 1 % of the image's diagonal and 20 degrees.
  double evidence = 0;
  // Of four copies, shifted by 2.5 % of the diagonal or rotated by 10 degrees each way, the share
  // that have less evidence. A tie counts half, and a copy shifted out of the image not at all.
  double above_moved = 0;
  bool found = false;  // Whether a reported axis matches it, by the rule cvpr2013_segment.
};

struct ReportedAxis {
  Segment segment{};
  double score = 0;
  bool seen = false;  // Whether it matches an axis that people saw.
};

struct ImageAudit {
  cv::Size size{};
  std::vector<SeenAxis> people{};        // By falling votes.
  std::vector<ReportedAxis> detector{};  // Its ten best axes, or its map's ridges, best first.
};

// A negative score is an error.
absl::StatusOr<ImageAudit> AuditImage(const Prediction& prediction, const Truth& truth);

// The detector's best score, which stands for how symmetric it finds the image; 0 for no axis.
double BestScore(const ImageAudit& audit);

// As plain numbers for the cache, and back.
std::vector<double> Pack(const ImageAudit& audit);
ImageAudit Unpack(std::span<const double> numbers);

}  // namespace symbench::human_studies
