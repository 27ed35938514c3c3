#include "detectors/cicconet/cicconet.h"

#include <memory>
#include <utility>

#include "core/status_macros.h"
#include "detectors/cicconet/end_points.h"
#include "detectors/cicconet/registration.h"
#include "detectors/cicconet/stencils.h"
#include "opencv2/imgproc.hpp"

namespace symbench::detectors::cicconet {
namespace {

constexpr int kWorkingSidePx = 200;
constexpr double kRegistrationSigmaPx = 1;

class Cicconet : public Detector {
 public:
  Cicconet(CicconetMethod method, int count) : method_(method), count_(count) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    return Prediction{.axes = FindCicconetAxes(query.pixels, method_, count_)};
  }

 private:
  CicconetMethod method_;
  int count_;
};

absl::StatusOr<std::unique_ptr<Detector>> Make(const DetectorOptions& options) {
  CicconetMethod method = CicconetMethod::kRegistration;
  RETURN_IF_ERROR(ReadFields({setting::Choice("method", method, {"registration", "convolutional"})},
                             options.settings));
  return std::make_unique<Cicconet>(method, options.max_results);
}

}  // namespace

std::vector<Axis> FindCicconetAxes(const cv::Mat& pixels, CicconetMethod method, int count) {
  cv::Mat bytes = Reduce(pixels, kWorkingSidePx);
  if (bytes.channels() == 3) cv::cvtColor(bytes, bytes, cv::COLOR_BGR2GRAY);
  double darkest = 0;
  double lightest = 0;
  cv::minMaxLoc(bytes, &darkest, &lightest);
  if (darkest == lightest) return {};
  cv::Mat1f grey;
  bytes.convertTo(grey, CV_32F, 1.0 / 255);

  const bool registration = method == CicconetMethod::kRegistration;
  const double sigma_px = registration ? kRegistrationSigmaPx : kStencilSigmaPx;
  Prediction found;
  for (const ScoredLine& line :
       registration ? FindLinesByRegistration(grey, count) : FindLinesByStencils(grey, count)) {
    if (const auto segment = FindEndPoints(grey, line, sigma_px)) {
      found.axes.push_back({*segment, line.score});
    }
  }
  return Rescale(std::move(found), grey.size(), pixels.size()).axes;
}

DetectorEntry CicconetEntry() {
  return {{.name = "cicconet",
           .summary = "Registers the image with its mirror image (Cicconet et al. 2017)",
           .package = "detectors/cicconet",
           .cost_s = 0.18,
           .settings = {"method"}},
          Make};
}

}  // namespace symbench::detectors::cicconet
