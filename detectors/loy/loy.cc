#include "detectors/loy/loy.h"

#include <memory>
#include <vector>

#include "detectors/loy/keypoints.h"
#include "detectors/loy/reflection.h"
#include "detectors/loy/rotation.h"

namespace symbench::detectors::loy {
namespace {

class LoyDetector : public Detector {
 public:
  explicit LoyDetector(const LoyOptions& options) : options_(options) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    return Loy(query.pixels, options_);
  }

 private:
  LoyOptions options_;
};

}  // namespace

Prediction Loy(const cv::Mat& image, const LoyOptions& options) {
  const cv::Mat reduced = Reduce(image, options.max_side_px);
  const std::vector<Keypoint> keypoints = FindKeypoints(reduced, options.max_keypoints);
  return Rescale({.axes = FindAxes(keypoints, reduced.size(), options.max_results),
                  .centres = FindCentres(keypoints, reduced.size(), options.max_results)},
                 reduced.size(), image.size());
}

DetectorEntry LoyEntry() {
  return {.info = {.name = "loy",
                   .summary = "Loy and Eklundh 2006: axes and centres from matched SIFT keypoints",
                   .package = "detectors/loy",
                   .finds_centres = true,
                   .cost_s = 0.04},
          .make = [](const DetectorOptions& options) -> std::unique_ptr<Detector> {
            return std::make_unique<LoyDetector>(LoyOptions{.max_results = options.max_results});
          }};
}

}  // namespace symbench::detectors::loy
