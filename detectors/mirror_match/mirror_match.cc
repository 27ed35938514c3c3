#include "detectors/mirror_match/mirror_match.h"

#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/backbone.h"
#include "detectors/mirror_match/centres.h"
#include "detectors/mirror_match/decoding.h"
#include "detectors/mirror_match/weights.h"
#include "detectors/mirror_match/weights_file.h"
#include "opencv2/imgproc.hpp"
#include "platform/hub.h"

namespace symbench::detectors::mirror_match {
namespace {

// Whether the image has no edge, however faint. The cues ignore contrast, and would make
// symmetric figures of the shading of a bare wall.
bool IsFeatureless(const cv::Mat& pixels) {
  constexpr double kMinContrast = 12;  // Of 255 levels, within a fortieth of the longer side.
  cv::Mat steps;
  cv::morphologyEx(Reduce(pixels, kWorkingSidePx / 4), steps, cv::MORPH_GRADIENT, cv::Mat());
  return cv::norm(steps, cv::NORM_INF) < kMinContrast;
}

// One file of weights, which becomes a head when it is first needed.
struct Variant {
  learning::Weights weights{};
  ModelRecord record{};
  mutable std::once_flag loaded{};
  mutable absl::StatusOr<std::unique_ptr<Head>> head{};

  absl::StatusOr<const Head*> GetHead(Device device) const {
    std::call_once(loaded, [&] {
      const absl::StatusOr<const Engine*> engine = LoadEngine();
      head =
          engine.ok() ? (*engine)->LoadHead(record.recipe, weights.file, device) : engine.status();
    });
    if (head.ok()) return head->get();
    return absl::Status(head.status().code(),
                        absl::StrCat(weights.name, ": ", head.status().message()));
  }
};

class MirrorMatch : public Detector {
 public:
  explicit MirrorMatch(Device device) : device_(device) {}

  absl::Status Add(learning::Weights weights, const Settings& changes, std::string_view name) {
    ASSIGN_OR_RETURN(const ModelRecord record, RecordOf(weights, changes));
    const std::string_view owner = record.recipe.blocks > 0 ? kName : kFastName;
    if (owner != name) {
      return absl::InvalidArgumentError(
          absl::StrCat(weights.name, " holds weights of ", owner, ", not of ", name));
    }
    lineages_.push_back(record.lineage);
    variants_.emplace_back(std::move(weights), record);
    return absl::OkStatus();
  }

  absl::Status LoadAll() const {
    for (const Variant& variant : variants_) RETURN_IF_ERROR(variant.GetHead(device_).status());
    return absl::OkStatus();
  }

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    ASSIGN_OR_RETURN(const int chosen, learning::ChooseUnseen(lineages_, query.name, query.hash,
                                                              query.signature, query.fold));
    const auto& [recipe, confidence, lineage] = variants_[chosen].record;
    ASSIGN_OR_RETURN(const Head* head, variants_[chosen].GetHead(device_));
    ASSIGN_OR_RETURN(const Backbone* backbone, LoadBackbone(recipe, device_));
    // Every later step starts from a smaller size, so a large image is read only once.
    const cv::Mat pixels = Reduce(query.pixels, 2 * kWorkingSidePx);
    if (IsFeatureless(pixels))
      return Prediction{.map = cv::Mat1f::zeros(query.size), .calibration = lineage.calibration};
    ASSIGN_OR_RETURN(const Features features, ComputeFeatures(pixels, backbone));
    ASSIGN_OR_RETURN(const Decoding decoding, Decode(features, *head, recipe));
    Prediction prediction = Predict(decoding, confidence, recipe);
    if (backbone != nullptr) prediction.centres = FindCentres(pixels, decoding, prediction.axes);
    prediction.calibration = lineage.calibration;
    return Rescale(std::move(prediction), features.size, query.size);
  }

  absl::StatusOr<std::string> Fingerprint(const Query& query) const override {
    ASSIGN_OR_RETURN(const int chosen, learning::ChooseUnseen(lineages_, query.name, query.hash,
                                                              query.signature, query.fold));
    return learning::WeightsFingerprint(variants_[chosen].weights);
  }

 private:
  Device device_;
  std::deque<Variant> variants_;
  std::vector<learning::Lineage> lineages_;
};

absl::StatusOr<std::unique_ptr<Detector>> Make(std::string_view name,
                                               const DetectorOptions& options) {
  if (name == kName) RETURN_IF_ERROR(platform::FindHubModel(kBackbone).status());
  Settings changes = options.settings;
  const auto given = changes.extract("weights");
  ASSIGN_OR_RETURN(std::vector<learning::Weights> files,
                   learning::FindWeights(given.empty() ? std::string(name) : given.mapped(),
                                         MirrorMatchWeights));
  auto detector = std::make_unique<MirrorMatch>(options.device);
  for (learning::Weights& weights : files)
    RETURN_IF_ERROR(detector->Add(std::move(weights), changes, name));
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
                   .settings = {"least_confidence", "weights"},
                   .backbone = std::string(name == kName ? kBackbone : ""),
                   .note = "symbench's own detector and weights."},
          .make = [name](const DetectorOptions& options) { return Make(name, options); }};
}

}  // namespace

DetectorEntry MirrorMatchEntry() {
  return Entry(kName, "Ours: mirror correlation of DINOv2 features and fine cues; axes and centres",
               0.4);
}

DetectorEntry MirrorMatchFastEntry() {
  return Entry(kFastName, "Ours: mirror correlation of fine cues, with nothing to download", 0.04);
}

}  // namespace symbench::detectors::mirror_match
