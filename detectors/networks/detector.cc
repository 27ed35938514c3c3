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
#include "detectors/networks/engine.h"
#include "detectors/networks/inference.h"
#include "detectors/networks/shipped.h"
#include "opencv2/core.hpp"

namespace symbench::detectors::networks {
namespace {

// One file of weights, which becomes a model when it is first needed.
class LazyModel {
 public:
  LazyModel(learning::Weights weights, learning::TrainingRecord record, learning::Compute compute)
      : weights_(std::move(weights)), record_(std::move(record)), compute_(compute) {}

  const learning::TrainingRecord& record() const { return record_; }

  std::string Fingerprint() const { return learning::WeightsFingerprint(weights_); }

  absl::StatusOr<const Model*> GetModel() {
    std::call_once(loaded_, [&] {
      const absl::StatusOr<const Engine*> engine = LoadEngine();
      model_ = engine.ok() ? (*engine)->Load(record_.recipe.architecture, weights_.file, compute_)
                           : engine.status();
      weights_.file = {};
    });
    if (model_.ok()) return model_->get();
    const std::string origin =
        weights_.record
            ? " holds weights of " + weights_.record->recipe.architecture.network + " and"
            : "";
    return absl::Status(
        model_.status().code(),
        absl::StrCat(weights_.name, origin, " does not load into ",
                     record_.recipe.architecture.network, ": ", model_.status().message()));
  }

 private:
  learning::Weights weights_;
  learning::TrainingRecord record_;
  learning::Compute compute_;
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
  NetworkDetector(std::map<Symmetry, ModelGroup> models, Output output)
      : models_(std::move(models)), output_(output) {}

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
  }

 private:
  std::map<Symmetry, ModelGroup> models_;
  Output output_;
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
  ASSIGN_OR_RETURN(learning::Recipe recipe, FindRecipe(network + "_published"));
  if (IsForRotation(weights)) recipe.architecture.symmetry = Symmetry::kRotation;
  return learning::TrainingRecord{{}, recipe};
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
  for (const std::string& source : given ? std::vector{own_weights} : shipped) {
    ASSIGN_OR_RETURN(std::vector<learning::Weights> files, FindNetworkWeights(source));
    for (learning::Weights& weights : files) {
      ASSIGN_OR_RETURN(learning::TrainingRecord record, RecordOf(weights, shipped[0]));
      ModelGroup& group = models[record.recipe.architecture.symmetry];
      group.lineages.push_back(record);
      group.all.push_back(
          std::make_unique<LazyModel>(std::move(weights), std::move(record), compute));
      // A user's file is checked before any work; the shipped ones wait for a cache miss.
      if (given) RETURN_IF_ERROR(group.all.back()->GetModel().status());
    }
  }
  return std::make_unique<NetworkDetector>(std::move(models), output);
}

DetectorEntry Entry(const std::vector<std::string>& shipped, const char* summary) {
  return {.info = {.name = shipped[0],
                   .summary = summary,
                   .package = "detectors/networks",
                   .finds_centres = shipped.size() > 1,
                   .trained = true,
                   .cost_s = 0.02,
                   .settings = {"weights", "precision", "scale"}},
          .make = [shipped](const DetectorOptions& options) { return Make(shipped, options); }};
}

}  // namespace

DetectorEntry UNetEntry() { return Entry({"unet"}, "PIX2PER's U-Net, with our slim weights"); }

DetectorEntry DensePerceptronEntry() {
  return Entry({"dense_perceptron"},
               "Funk and Liu's Sym-VGG, reconstructed, with our slim weights");
}

DetectorEntry ResNet50Entry() {
  return Entry({"resnet50"}, "EquiSym's plain variant, with our slim weights");
}

DetectorEntry PmcNetEntry() {
  return Entry({"pmcnet"}, "Polar matching convolution, with our slim weights");
}

DetectorEntry EquiSymEntry() {
  return Entry({"equisym", "equisym_rotation"},
               "D8 group convolutions for axes and centres, with our slim weights");
}

}  // namespace symbench::detectors::networks
