#include "detectors/neural/neural.h"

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
#include "core/names.h"
#include "core/status_macros.h"
#include "detectors/neural/inference.h"
#include "detectors/neural/load_engine.h"
#include "detectors/neural/shipped.h"
#include "metrics/competition/centre_peaks.h"
#include "metrics/map_segments.h"
#include "opencv2/core.hpp"

namespace symbench {
namespace {

// One file of weights, which becomes a model when it is first needed.
class Candidate {
 public:
  Candidate(Weights weights, TrainingRecord record, Precision precision)
      : weights_(std::move(weights)), record_(std::move(record)), precision_(precision) {}

  const TrainingRecord& record() const { return record_; }

  std::string Fingerprint() const { return WeightsFingerprint(weights_); }

  absl::StatusOr<const Model*> GetModel() {
    std::call_once(loaded_, [&] {
      const absl::StatusOr<const Engine*> engine = LoadEngine();
      model_ = engine.ok() ? (*engine)->Load(record_.recipe.architecture, weights_.file, precision_)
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
  Weights weights_;
  TrainingRecord record_;
  Precision precision_;
  std::once_flag loaded_;
  absl::StatusOr<std::unique_ptr<Model>> model_;
};

// The weights for one kind of symmetry.
struct Candidates {
  std::vector<std::unique_ptr<Candidate>> all{};
  std::vector<Lineage> lineages{};
};

absl::StatusOr<Candidate*> Choose(const Candidates& candidates, const Query& query) {
  ASSIGN_OR_RETURN(const int chosen, ChooseUnseen(candidates.lineages, query));
  return candidates.all[chosen].get();
}

// A constant map becomes 0.
void StretchToUnitRange(cv::Mat1f& map) {
  double low = 0, high = 0;
  cv::minMaxLoc(map, &low, &high);
  for (float& value : map)
    value = low == high ? 0 : static_cast<float>((value - low) / (high - low));
}

// What is done with a network's map.
struct Output {
  bool min_max = false;  // Stretches it to fill [0, 1], as EquiSym's demonstration does.
  int max_results = 0;
};

class NeuralDetector : public Detector {
 public:
  NeuralDetector(std::map<Symmetry, Candidates> candidates, Output output)
      : candidates_(std::move(candidates)), output_(output) {}

  absl::StatusOr<Prediction> Detect(const Query& query) const override {
    Prediction prediction;
    for (const auto& [symmetry, candidates] : candidates_) {
      ASSIGN_OR_RETURN(Candidate* const chosen, Choose(candidates, query));
      ASSIGN_OR_RETURN(const Model* model, chosen->GetModel());
      ASSIGN_OR_RETURN(cv::Mat1f map, PredictMap(*model, chosen->record().recipe, query.pixels));
      if (output_.min_max) StretchToUnitRange(map);
      if (symmetry == Symmetry::kReflection) {
        prediction.map = map;
        prediction.axes = MapToSegments(map, output_.max_results);
        if (!output_.min_max) prediction.calibration = chosen->record().calibration;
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
    for (const auto& [symmetry, candidates] : candidates_) {
      ASSIGN_OR_RETURN(const Candidate* chosen, Choose(candidates, query));
      parts.push_back(chosen->Fingerprint());
    }
    return absl::StrJoin(parts, ", ");
  }

 private:
  std::map<Symmetry, Candidates> candidates_;
  Output output_;
};

// What the file records, or else the published network. The authors of EquiSym mark their weights
// for rotation only in the file's name.
absl::StatusOr<TrainingRecord> RecordOf(const Weights& weights, const std::string& network) {
  if (weights.record && weights.record->recipe.architecture.network == network)
    return *weights.record;
  ASSIGN_OR_RETURN(Recipe recipe, FindRecipe(network + "_published"));
  if (std::filesystem::path(weights.name).filename().string().find("_rot_") != std::string::npos) {
    recipe.architecture.symmetry = Symmetry::kRotation;
  }
  return TrainingRecord{{}, recipe};
}

// `shipped` are the recipes whose weights it runs by default, the network's own name first.
absl::StatusOr<std::unique_ptr<Detector>> Make(const std::vector<std::string>& shipped,
                                               const DetectorOptions& options) {
  Settings settings = options.settings;
  ASSIGN_OR_RETURN(const Precision precision,
                   ParsePrecision(settings.emplace("precision", "float32").first->second));
  const std::string& scale = settings.emplace("scale", "raw").first->second;
  if (scale != "raw" && scale != "min_max") return UnknownName("scale", scale, {"raw", "min_max"});
  const bool given = settings.contains("weights");
  std::map<Symmetry, Candidates> candidates;
  for (const std::string& source : given ? std::vector{settings["weights"]} : shipped) {
    ASSIGN_OR_RETURN(std::vector<Weights> files, FindWeights(source));
    for (Weights& weights : files) {
      ASSIGN_OR_RETURN(TrainingRecord record, RecordOf(weights, shipped[0]));
      Candidates& group = candidates[record.recipe.architecture.symmetry];
      group.lineages.push_back(record);
      group.all.push_back(
          std::make_unique<Candidate>(std::move(weights), std::move(record), precision));
      // A user's file is checked before any work; the shipped ones wait for a cache miss.
      if (given) RETURN_IF_ERROR(group.all.back()->GetModel().status());
    }
  }
  return std::make_unique<NeuralDetector>(std::move(candidates),
                                          Output{scale == "min_max", options.max_results});
}

DetectorEntry Entry(const std::vector<std::string>& shipped, const char* summary) {
  return {.info = {.name = shipped[0],
                   .summary = summary,
                   .package = "detectors/neural",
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

}  // namespace symbench
