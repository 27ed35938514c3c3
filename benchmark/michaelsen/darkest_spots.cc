#include "benchmark/michaelsen/darkest_spots.h"

#include <algorithm>
#include "detectors/gestalt/gestalt.h"
#include "detectors/registry.h"

namespace symbench::benchmark {
namespace {

class DarkestSpotsDetector : public Detector {
 public:
  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    constexpr size_t kSpots = 5;
    std::vector<Primitive> spots =
        query.pixels.empty() ? query.primitives
                             : detectors::gestalt::ExtractPrimitives(
                                   query.pixels, detectors::gestalt::PrimitiveSource::kSpots);
    if (spots.size() < kSpots) return Prediction();
    std::ranges::stable_sort(spots, std::greater(), &Primitive::assessment);
    Point sum;
    for (size_t i = 0; i < kSpots; ++i) sum += spots[i].position;
    return Prediction{.centres = {{sum / static_cast<double>(kSpots)}}};
  }
};

}  // namespace

runner::Method DarkestSpots(SpotSource source) {
  const bool pixels = source == SpotSource::kPixels;
  DetectorInfo info = {.name = pixels ? "five darkest spots" : "five darkest spots from primitives",
                       .package = "detectors/gestalt",
                       .finds_centres = true,
                       .reads_pixels = pixels,
                       .reads_primitives = !pixels};
  std::string version = detectors::DetectorVersion(info) + " darkest v1";
  return {std::move(info), std::move(version), std::make_shared<DarkestSpotsDetector>(), 1};
}

}  // namespace symbench::benchmark
