#include "detectors/mirror_match/mirror_match.h"

#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/centres.h"
#include "detectors/mirror_match/load_engine.h"
#include "detectors/mirror_match/reading.h"
#include "detectors/mirror_match/trained.h"
#include "detectors/mirror_match/weights_file.h"
#include "detectors/neural/shipped.h"
#include "io/hub/hub.h"
#include "opencv2/imgproc.hpp"

namespace symbench {
namespace mirror_match {
namespace {

// Whether the picture has no edge, however faint. The cues ignore contrast, and would make
// symmetric figures of the shading of a bare wall.
bool IsBare(const cv::Mat& pixels) {
  constexpr double kLeastStep = 12;  // Of 255 levels, within a fortieth of the longer side.
  cv::Mat steps;
  cv::morphologyEx(Reduce(pixels, kWorkingSidePx / 4), steps, cv::MORPH_GRADIENT, cv::Mat());
  return cv::norm(steps, cv::NORM_INF) < kLeastStep;
}

// One file of weights, which becomes a head when it is first needed.
struct Variant {
  Weights weights{};
  Trained trained{};
  mutable std::once_flag loaded{};
  mutable absl::StatusOr<std::unique_ptr<Head>> head{};

  absl::StatusOr<const Head*> GetHead() const {
    std::call_once(loaded, [&] {
      const absl::StatusOr<const Engine*> engine = LoadEngine();
      head = engine.ok() ? (*engine)->LoadHead(trained.design, weights.file) : engine.status();
    });
    if (head.ok()) return head->get();
    return absl::Status(head.status().code(),
                        absl::StrCat(weights.name, ": ", head.status().message()));
  }
};

class MirrorMatch : public Detector {
 public:
  absl::Status Add(Weights weights, const Settings& changes, std::string_view name) {
    ASSIGN_OR_RETURN(const Trained trained, TrainedOf(weights, changes));
    const std::string_view owner = trained.design.blocks > 0 ? kName : kFastName;
    if (owner != name) {
      return absl::InvalidArgumentError(
          absl::StrCat(weights.name, " holds weights of ", owner, ", not of ", name));
    }
    lineages_.push_back(trained.lineage);
    variants_.emplace_back(std::move(weights), trained);
    return absl::OkStatus();
  }

  absl::Status LoadAll() const {
    for (const Variant& variant : variants_) RETURN_IF_ERROR(variant.GetHead().status());
    return absl::OkStatus();
  }

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    ASSIGN_OR_RETURN(const int chosen, ChooseUnseen(lineages_, query));
    const auto& [design, confidence, lineage] = variants_[chosen].trained;
    ASSIGN_OR_RETURN(const Head* head, variants_[chosen].GetHead());
    ASSIGN_OR_RETURN(const Backbone* backbone, LoadBackbone(design));
    // Every later step starts from a smaller size, so a large picture is read only once.
    const cv::Mat pixels = Reduce(query.pixels, 2 * kWorkingSidePx);
    if (IsBare(pixels))
      return Prediction{.map = cv::Mat1f::zeros(query.size), .calibration = lineage.calibration};
    ASSIGN_OR_RETURN(const Look look, LookAt(pixels, backbone));
    ASSIGN_OR_RETURN(const Reading reading, Read(look, *head, design));
    Prediction prediction = Predict(reading, confidence, design);
    if (backbone != nullptr) prediction.centres = FindCentres(pixels, reading, prediction.axes);
    prediction.calibration = lineage.calibration;
    return Rescale(std::move(prediction), look.size, query.size);
  }

  absl::StatusOr<std::string> Fingerprint(const Query& query) const override {
    ASSIGN_OR_RETURN(const int chosen, ChooseUnseen(lineages_, query));
    return WeightsFingerprint(variants_[chosen].weights);
  }

 private:
  std::deque<Variant> variants_;
  std::vector<Lineage> lineages_;
};

absl::StatusOr<std::unique_ptr<Detector>> Make(std::string_view name,
                                               const DetectorOptions& options) {
  if (name == kName) RETURN_IF_ERROR(FindHubModel(kBackbone).status());
  Settings changes = options.settings;
  const auto given = changes.extract("weights");
  ASSIGN_OR_RETURN(
      std::vector<Weights> files,
      FindWeights(given.empty() ? std::string(name) : given.mapped(), MirrorMatchWeights));
  auto detector = std::make_unique<MirrorMatch>();
  for (Weights& weights : files) RETURN_IF_ERROR(detector->Add(std::move(weights), changes, name));
  // A user's file is checked before any work; the shipped ones wait for a cache miss.
  if (!given.empty()) RETURN_IF_ERROR(detector->LoadAll());
  return detector;
}

DetectorEntry Entry(std::string_view name, const char* summary, double cost_s) {
  return {.info = {.name = std::string(name),
                   .summary = summary,
                   .package = "detectors/mirror_match",
                   .finds_centres = name == kName,
                   .trained = true,
                   .cost_s = cost_s,
                   .settings = {"least_confidence", "weights"}},
          .make = [name](const DetectorOptions& options) { return Make(name, options); }};
}

}  // namespace
}  // namespace mirror_match

DetectorEntry MirrorMatchEntry() {
  return mirror_match::Entry(
      mirror_match::kName,
      "Ours: mirror correlation of DINOv2 features and fine cues; axes and centres", 0.4);
}

DetectorEntry MirrorMatchFastEntry() {
  return mirror_match::Entry(mirror_match::kFastName,
                             "Ours: mirror correlation of fine cues, with nothing to download",
                             0.04);
}

}  // namespace symbench
