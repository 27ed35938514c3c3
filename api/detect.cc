#include "api/detect.h"

#include <limits>
#include <utility>

#include "analysis/symmetries.h"
#include "api/checks.h"
#include "api/default_detector.h"
#include "core/status_macros.h"
#include "detectors/registry.h"
#include "metrics/wf1.h"
#include "reports/catalogue.h"
#include "reports/overlay.h"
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
  runner::AddListsFromMaps(prediction, method.max_results);
  ASSIGN_OR_RETURN(prediction.map, metrics::MapOf(prediction, sample.image.size()));
  return std::move(prediction);
}

}  // namespace

absl::StatusOr<runner::Method> OpenDetector(const std::string& name,
                                            DetectorOptions detector_options,
                                            const Options& options) {
  if (!name.empty()) RETURN_IF_ERROR(detectors::FindDetector(name).status());
  RETURN_IF_ERROR(CheckRange("max_results", detector_options.max_results, 1, 1000));
  detector_options.device = options.work.device;
  return runner::MakeMethod(ReadyDetector(name, options), detector_options);
}

runner::Method WrapDetector(DetectorInfo info, std::shared_ptr<const Detector> detector) {
  return {.info = std::move(info),
          .detector = std::make_shared<CheckedDetector>(std::move(detector)),
          .max_results = std::numeric_limits<int>::max(),
          .cached = false};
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

absl::StatusOr<runner::DetectOutcome> DetectToFolder(const runner::Method& method,
                                                     const std::vector<runner::DetectInput>& images,
                                                     const PredictionsOutput& output,
                                                     const Options& options) {
  std::unique_ptr<reports::Catalogue> catalogue;
  if (output.catalogue) {
    ASSIGN_OR_RETURN(catalogue, reports::Catalogue::Open(output.folder));
    for (const runner::DetectInput& image : images) catalogue->Remove(image.name);
  }
  const auto draw = [&](const std::string& name, const cv::Mat& pixels,
                        const Prediction& prediction) {
    if (catalogue) {
      const Prediction confirmed = analysis::ConfirmedSymmetries(pixels, prediction);
      RETURN_IF_ERROR(catalogue->Add(name, pixels, confirmed,
                                     analysis::SummariseSymmetries(confirmed, pixels.size())));
    }
    if (!output.overlays) return absl::OkStatus();
    return io::WriteImage(output.folder / "overlays" / (name + ".jpg"),
                          reports::DrawOverlay(pixels, prediction));
  };
  ASSIGN_OR_RETURN(runner::DetectOutcome outcome,
                   runner::DetectAll(method, images, {output.folder, options.work, draw}));
  if (catalogue) RETURN_IF_ERROR(catalogue->Write());
  return outcome;
}

}  // namespace symbench::api
