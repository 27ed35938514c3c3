#include "detectors/networks/detector.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/centre_peaks.h"
#include "core/map_segments.h"
#include "core/names.h"
#include "core/status_macros.h"
#include "detectors/networks/backbones.h"
#include "detectors/networks/engine.h"
#include "detectors/networks/inference.h"
#include "detectors/networks/shipped.h"
#include "opencv2/core.hpp"
#include "platform/hub.h"

namespace symbench::detectors::networks {
namespace {

constexpr char kOurWeights[] = "Weights that symbench trained, not the authors'.";

// A frozen backbone, which is loaded when one of the detector's models first needs it.
class LazyBackbone {
 public:
  absl::StatusOr<std::shared_ptr<const Backbone>> Get(learning::Frozen kind,
                                                      const learning::Compute& compute) {
    // Enough for the network for centres to find the features that the one for axes just used.
    constexpr size_t kFeatureBytes = 32 << 20;
    std::call_once(loaded_, [&] { backbone_ = LoadBackbone(kind, compute, kFeatureBytes); });
    return backbone_;
  }

 private:
  std::once_flag loaded_;
  absl::StatusOr<std::shared_ptr<const Backbone>> backbone_;
};

// One file of weights, which becomes a model when it is first needed.
class LazyModel {
 public:
  LazyModel(learning::Weights weights, learning::TrainingRecord record, learning::Compute compute,
            std::shared_ptr<LazyBackbone> backbone)
      : weights_(std::move(weights)),
        record_(std::move(record)),
        compute_(compute),
        backbone_(std::move(backbone)) {}

  const learning::TrainingRecord& record() const { return record_; }

  std::string Fingerprint() const { return learning::WeightsFingerprint(weights_); }

  absl::StatusOr<const Model*> GetModel() {
    const learning::Architecture& architecture = record_.recipe.architecture;
    ASSIGN_OR_RETURN(const auto frozen, backbone_->Get(architecture.frozen, compute_));
    std::call_once(loaded_, [&] {
      const absl::StatusOr<const Engine*> engine = LoadEngine();
      model_ = engine.ok() ? (*engine)->Load(architecture, weights_.file, compute_, frozen)
                           : engine.status();
      weights_.file = {};
    });
    if (model_.ok()) return model_->get();
    const std::string origin =
        weights_.record
            ? " holds weights of " + weights_.record->recipe.architecture.network + " and"
            : "";
    return absl::Status(model_.status().code(),
                        absl::StrCat(weights_.name, origin, " does not load into ",
                                     architecture.network, ": ", model_.status().message()));
  }

 private:
  learning::Weights weights_;
  learning::TrainingRecord record_;
  learning::Compute compute_;
  std::shared_ptr<LazyBackbone> backbone_;
  std::once_flag loaded_;
  absl::StatusOr<std::unique_ptr<Model>> model_;
};

// The weights for one kind of symmetry.
struct ModelGroup {
  std::vector<std::unique_ptr<LazyModel>> all{};
  std::vector<learning::Lineage> lineages{};
};

absl::StatusOr<LazyModel*> Choose(const ModelGroup& models, const Query& query) {
  ASSIGN_OR_RETURN(const int chosen, learning::ChooseUnseen(models.lineages, query.name, query.hash,
                                                            query.signature, query.fold));
  return models.all[chosen].get();
}

// A constant map becomes 0.
void StretchToUnitRange(cv::Mat1f& map) {
  double low = 0, high = 0;
  cv::minMaxLoc(map, &low, &high);
  for (float& value : map)
    value = low == high ? 0 : static_cast<float>((value - low) / (high - low));
}

// The post-processing of a network's map.
struct Output {
  enum class Scale { kRaw, kMinMax };

  Scale scale =
      Scale::kRaw;  // kMinMax stretches it to fill [0, 1], as EquiSym's demonstration does.
  int max_results = 0;
};

class NetworkDetector : public Detector {
 public:
  NetworkDetector(std::map<Symmetry, ModelGroup> models, Output output, std::string note)
      : models_(std::move(models)), output_(output), note_(std::move(note)) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    Prediction prediction;
    for (const auto& [symmetry, models] : models_) {
      ASSIGN_OR_RETURN(LazyModel* const chosen, Choose(models, query));
      ASSIGN_OR_RETURN(const Model* model, chosen->GetModel());
      ASSIGN_OR_RETURN(cv::Mat1f map, PredictMap(*model, chosen->record().recipe, query.pixels));
      if (output_.scale == Output::Scale::kMinMax) StretchToUnitRange(map);
      if (symmetry == Symmetry::kReflection) {
        prediction.map = map;
        prediction.axes = MapToSegments(map, output_.max_results);
        if (output_.scale == Output::Scale::kRaw)
          prediction.calibration = chosen->record().calibration;
      } else {
        prediction.centre_map = map;
        prediction.centres = CentrePeaks(map);
        prediction.centres.resize(std::min<size_t>(prediction.centres.size(), output_.max_results));
      }
    }
    return prediction;
  }

  absl::StatusOr<std::string> Fingerprint(const Query& query) const override {
    std::vector<std::string> parts;
    for (const auto& [symmetry, models] : models_) {
      ASSIGN_OR_RETURN(const LazyModel* chosen, Choose(models, query));
      parts.push_back(chosen->Fingerprint());
    }
    return absl::StrJoin(parts, ", ");
  }

  void Describe(DetectorInfo& info) const override {
    info.finds_axes = models_.contains(Symmetry::kReflection);
    info.finds_centres = models_.contains(Symmetry::kRotation);
    info.note = note_;
  }

 private:
  std::map<Symmetry, ModelGroup> models_;
  Output output_;
  std::string note_;
};

// The authors of EquiSym put "_rot_" in the name of weights for rotation. Those of the equivariant
// network also have 22 auxiliary classes, where those for reflection have 9.
bool IsForRotation(const learning::Weights& weights) {
  return std::filesystem::path(weights.name).filename().string().find("_rot_") !=
             std::string::npos ||
         std::ranges::any_of(weights.file.tensors, [](const auto& tensor) {
           return tensor.second.shape.size() == 4 && tensor.second.shape[0] == 22;
         });
}

// What the file records, or else the published network.
absl::StatusOr<learning::TrainingRecord> RecordOf(const learning::Weights& weights,
                                                  const std::string& network) {
  if (weights.record && weights.record->recipe.architecture.network == network)
    return *weights.record;
  if (std::ranges::count(RecipeNames(), network + "_published") == 0) {
    return absl::InvalidArgumentError(absl::StrCat(weights.name,
                                                   " does not come from `symbench train ", network,
                                                   "`, and no other weights fit that network"));
  }
  ASSIGN_OR_RETURN(learning::Recipe recipe, FindRecipe(network + "_published"));
  if (IsForRotation(weights)) recipe.architecture.symmetry = Symmetry::kRotation;
  return learning::TrainingRecord{{}, recipe};
}

// Whose weights they are, for the detector's rows.
std::string NoteOn(const learning::Weights& weights, bool is_shipped) {
  if (is_shipped) return kOurWeights;
  return weights.record ? "Weights from `symbench train`, not the authors'." : "";
}

// `shipped` are the recipes whose weights it runs by default, the network's own name first.
absl::StatusOr<std::unique_ptr<Detector>> Make(const std::vector<std::string>& shipped,
                                               const DetectorOptions& options) {
  learning::Compute compute = {.device = options.device};
  Output output = {.max_results = options.max_results};
  std::string own_weights;
  RETURN_IF_ERROR(
      ReadFields({setting::Path("weights", own_weights),
                  setting::Choice("precision", compute.precision, learning::PrecisionNames()),
                  setting::Choice("scale", output.scale, {"raw", "min_max"})},
                 options.settings));
  const bool given = !own_weights.empty();
  std::map<Symmetry, ModelGroup> models;
  std::map<learning::Frozen, std::shared_ptr<LazyBackbone>> backbones;
  std::string note;
  for (const std::string& source : given ? std::vector{own_weights} : shipped) {
    ASSIGN_OR_RETURN(std::vector<learning::Weights> files, FindNetworkWeights(source));
    for (learning::Weights& weights : files) {
      ASSIGN_OR_RETURN(learning::TrainingRecord record, RecordOf(weights, shipped[0]));
      note = NoteOn(weights, std::ranges::count(RecipeNames(), source) > 0);
      const learning::Frozen frozen = record.recipe.architecture.frozen;
      if (frozen != learning::Frozen::kNone)
        RETURN_IF_ERROR(platform::FindHubModel(HubName(frozen)).status());
      if (!backbones.contains(frozen)) backbones[frozen] = std::make_shared<LazyBackbone>();
      ModelGroup& group = models[record.recipe.architecture.symmetry];
      group.lineages.push_back(record);
      group.all.push_back(std::make_unique<LazyModel>(std::move(weights), std::move(record),
                                                      compute, backbones[frozen]));
      // A user's file is checked before any work; the shipped ones wait for a cache miss.
      if (given) RETURN_IF_ERROR(group.all.back()->GetModel().status());
    }
  }
  return std::make_unique<NetworkDetector>(std::move(models), output, note);
}

DetectorEntry Entry(const std::vector<std::string>& shipped, const char* summary, double cost_s,
                    learning::Frozen frozen = learning::Frozen::kNone) {
  return {.info = {.name = shipped[0],
                   .summary = summary,
                   .package = "detectors/networks",
                   .finds_centres = shipped.size() > 1,
                   .trained = true,
                   .cost_s = cost_s,
                   .settings = {"weights", "precision", "scale"},
                   .backbone = HubName(frozen),
                   .note = kOurWeights},
          .make = [shipped](const DetectorOptions& options) { return Make(shipped, options); }};
}

}  // namespace

DetectorEntry UNetEntry() { return Entry({"unet"}, "PIX2PER's U-Net, with our weights", 0.04); }

DetectorEntry DensePerceptronEntry() {
  return Entry({"dense_perceptron", "dense_perceptron_rotation"},
               "Funk and Liu's Sym-VGG for axes and centres, reconstructed, with our weights", 0.2,
               learning::Frozen::kVgg16);
}

DetectorEntry ResNet50Entry() {
  return Entry({"resnet50"}, "EquiSym's plain variant, with our weights", 0.2,
               learning::Frozen::kResNet50);
}

DetectorEntry PmcNetEntry() {
  return Entry({"pmcnet"}, "Polar matching convolution, with our weights", 0.2,
               learning::Frozen::kResNet50);
}

DetectorEntry EquiSymEntry() {
  return Entry({"equisym", "equisym_rotation"},
               "D8 group convolutions for axes and centres, with our weights", 0.05);
}

DetectorEntry Dinov2Entry() {
  return Entry({"dinov2"}, "Frozen DINOv2 under the head of resnet50, with no mirror correlation",
               0.35, learning::Frozen::kDinov2);
}

}  // namespace symbench::detectors::networks
