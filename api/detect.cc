#include "api/detect.h"

#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "api/checks.h"
#include "api/default_detector.h"
#include "core/status_macros.h"
#include "metrics/wf1.h"
#include "runner/external/open_method.h"
#include "runner/predict.h"

namespace symbench::api {
namespace {

class CheckedDetector : public Detector {
 public:
  explicit CheckedDetector(std::shared_ptr<const Detector> detector)
      : detector_(std::move(detector)) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    ASSIGN_OR_RETURN(Prediction prediction, detector_->Detect(query));
    RETURN_IF_ERROR(CheckPrediction(prediction, query.size));
    return prediction;
  }

  absl::StatusOr<std::string> Fingerprint(const Query& query) const override {
    return detector_->Fingerprint(query);
  }

 private:
  std::shared_ptr<const Detector> detector_;
};

absl::StatusOr<Prediction> DetectIn(const runner::Method& method, const std::string& name,
                                    const datasets::Sample& sample, const Options& options) {
  ASSIGN_OR_RETURN(
      const runner::PredictionRequest request,
      runner::PredictionRequest::Make(method, name, std::nullopt, sample, options.work.cache));
  ASSIGN_OR_RETURN(runner::TimedPrediction timed, request.Run());
  Prediction& prediction = timed.prediction;
  runner::AddListsFromMaps(prediction, method.results_from_maps());
  ASSIGN_OR_RETURN(prediction.map, metrics::MapOf(prediction, sample.image.size()));
  return std::move(prediction);
}

}  // namespace

absl::StatusOr<runner::Method> OpenDetector(const std::string& name,
                                            DetectorOptions detector_options,
                                            const Options& options,
                                            const runner::external::ProgramOptions& program) {
  const int max_results = detector_options.max_results;
  RETURN_IF_ERROR(CheckRange("max_results", max_results, 1, 1000));
  detector_options.device = options.work.device;
  ASSIGN_OR_RETURN(runner::Method method,
                   runner::external::OpenMethod(ReadyDetector(name, options),
                                                std::move(detector_options), program));
  if (method.max_results > max_results) {
    method.max_results = max_results;
    absl::StrAppend(&method.version, " max_results=", max_results);
  }
  return method;
}

runner::Method WrapDetector(DetectorInfo info, std::shared_ptr<const Detector> detector) {
  return {.info = std::move(info),
          .detector = std::make_shared<CheckedDetector>(std::move(detector)),
          .max_results = std::numeric_limits<int>::max(),
          .reuse = runner::Reuse::kNever};
}

absl::StatusOr<Prediction> Detect(const runner::Method& method, const cv::Mat& pixels,
                                  const Options& options) {
  RETURN_IF_ERROR(CheckPixels(pixels));
  return DetectIn(method, "the image", {io::Image(pixels)}, options);
}

absl::StatusOr<Prediction> Detect(const runner::Method& method, const std::filesystem::path& file,
                                  const Options& options) {
  ASSIGN_OR_RETURN(io::Image image, io::Image::Read(file));
  // Decoding here finds a cut-off file even for a detector that reads no pixels.
  RETURN_IF_ERROR(image.KeepPixels());
  return DetectIn(method, file.stem(), {std::move(image)}, options);
}

}  // namespace symbench::api
