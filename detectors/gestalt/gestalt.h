// The detector `gestalt`: hierarchical grouping of primitives by the Gestalt laws.
//
// It suits sparse scenes of separate, elongated parts, where it is quick and can say how it derived
// each result. A primitive has no descriptor, so on photographs it is far behind feature matching.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "detectors/detector.h"
#include "detectors/gestalt/search.h"

namespace symbench::detectors::gestalt {

// Spots are fitted, and the heat map is made, with the longer side at most this.
inline constexpr int kGestaltSidePx = 1026;

enum class PrimitiveSource {
  kImage,  // Spots where they explain the image, and regions otherwise.
  kSpots,
  kRegions,
  kList,  // The scene's own primitives; an image that comes with none is read as by kImage.
};

struct GestaltOptions {
  // By default it sees what every other detector sees.
  PrimitiveSource source = PrimitiveSource::kImage;
  SearchOptions search{};
};

// From the settings `primitives` (`picture`, spots, regions or list), `pipeline`, `thresholds`
// (separated by commas) and `neighbours`. A bad name or value is an error that names it.
absl::StatusOr<GestaltOptions> ParseGestaltSettings(const Settings& settings);

// The primitives of an 8-bit grey or BGR image, in its own coordinates.
std::vector<Primitive> ExtractPrimitives(const cv::Mat& image, PrimitiveSource source);

DetectorEntry GestaltEntry();

}  // namespace symbench::detectors::gestalt
