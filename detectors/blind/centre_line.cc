#include "detectors/blind/centre_line.h"

namespace symbench::detectors::blind {
namespace {

class CentreLine : public Detector {
 public:
  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    const cv::Rect2d frame = Frame(query.size);
    return Prediction{.axes = {{{{frame.width / 2, 0}, {frame.width / 2, frame.height}}}}};
  }
};

}  // namespace

DetectorEntry CentreLineEntry() {
  return {{.name = "centre_line",
           .summary = "Blind baseline: the vertical line through the middle",
           .package = "detectors/blind",
           .reads_pixels = false,
           .blind = true},
          [](const DetectorOptions&) { return std::make_unique<CentreLine>(); }};
}

}  // namespace symbench::detectors::blind
