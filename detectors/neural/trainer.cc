#include "detectors/neural/trainer.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/neural/inference.h"
#include "detectors/neural/load_engine.h"
#include "detectors/neural/training_set.h"
#include "io/hash.h"
#include "metrics/calibrated_wf1.h"
#include "metrics/heatmap/heatmap_f1.h"
#include "metrics/wf1.h"
#include "nn/safetensors.h"

namespace symbench {
namespace {

absl::StatusOr<Prediction> Predict(const Model& model, const Recipe& recipe, const Sample& sample) {
  ASSIGN_OR_RETURN(const cv::Mat pixels, sample.picture.Pixels());
  ASSIGN_OR_RETURN(const cv::Mat1f map, PredictMap(model, recipe, pixels));
  return recipe.architecture.symmetry == Symmetry::kReflection ? Prediction{.map = map}
                                                               : Prediction{.centre_map = map};
}

absl::StatusOr<double> Validate(const Model& model, const Recipe& recipe,
                                const std::vector<Sample>& samples) {
  const std::unique_ptr<Metric> metric = recipe.validation == Validation::kWf1
                                             ? MakeWf1({.thickness_px = recipe.band_px})
                                             : MakeDilationF1(recipe.architecture.symmetry);
  std::vector<ImageTally> tallies;
  for (const Sample& sample : samples) {
    ASSIGN_OR_RETURN(const Prediction prediction, Predict(model, recipe, sample));
    ASSIGN_OR_RETURN(tallies.emplace_back().values, metric->Tally(prediction, sample.truth));
  }
  const Measure measure = metric->Summarise(tallies).measures.back();
  std::vector<int> all(samples.size());
  std::iota(all.begin(), all.end(), 0);
  return measure.pooled ? measure.pooled(all) : Mean(measure.per_image);
}

absl::StatusOr<Calibration> Calibrate(const Model& model, const Recipe& recipe,
                                      const std::vector<Sample>& samples) {
  std::vector<Prediction> predictions;
  std::vector<Truth> truths;
  for (const Sample& sample : samples) {
    ASSIGN_OR_RETURN(predictions.emplace_back(), Predict(model, recipe, sample));
    truths.push_back(sample.truth);
  }
  return FitCalibration(predictions, truths);
}

// All that is known of a run before its first step.
TrainingRecord BeginRecord(const TrainingRequest& request, const TrainingSet& set) {
  TrainingRecord record = {{.fold = request.fold}, request.recipe};
  Recipe& recipe = record.recipe;
  if (recipe.epochs > 0)
    recipe.schedule.steps = recipe.epochs * std::max(1, set.size() / recipe.batch);
  if (request.start && request.start->record) record.seen = request.start->record->seen;
  for (const std::string& hash : set.split().hashes) record.seen.insert(ShortHash(hash));
  const std::optional<Weights>& origin = request.start ? request.start : request.backbone;
  const std::string origin_hash = origin ? origin->hash : "";
  record.notes = {{kRunKey, Sha256Of({RecipeText(recipe), set.split().digest, origin_hash})},
                  {"start_sha256", origin_hash},
                  {"training_images", absl::StrCat(set.size())},
                  {"validation_images", absl::StrCat(set.validation().size())}};
  return record;
}

absl::StatusOr<TrainedWeights> RunSteps(const Engine& engine, const TrainingRequest& request,
                                        const TrainingRecord& record, TrainingSet& set) {
  const auto file_of = [](const std::optional<Weights>& weights) {
    return weights ? std::optional(weights->file) : std::nullopt;
  };
  return RunWithCheckpoints(request.output, record.notes.at(kRunKey), record.recipe.schedule.steps,
                            [&](const Resumption& resumption) {
                              return engine.Train({
                                  .recipe = record.recipe,
                                  .device = request.device,
                                  .threads = request.threads,
                                  .precision = request.precision,
                                  .resumption = resumption,
                                  .start = file_of(request.start),
                                  .backbone = file_of(request.backbone),
                                  .batch = [&](int step) { return set.Batch(step); },
                                  .validate =
                                      [&](const Model& model) {
                                        return Validate(model, record.recipe, set.validation());
                                      },
                              });
                            });
}

}  // namespace

absl::StatusOr<TrainingOutcome> TrainWeights(const TrainingRequest& request) {
  ASSIGN_OR_RETURN(TrainingSet set,
                   TrainingSet::Make(request.recipe, request.dataset, request.fold));
  TrainingRecord record = BeginRecord(request, set);
  ASSIGN_OR_RETURN(const auto finished, ReadEarlier(request.output.path, record.notes.at(kRunKey)));
  if (finished && finished->record) return TrainingOutcome{.record = *finished->record};

  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  ASSIGN_OR_RETURN(const TrainedWeights trained, RunSteps(*engine, request, record, set));

  // What is recorded is measured on the weights as they are stored, in float16.
  const Recipe& recipe = record.recipe;
  ASSIGN_OR_RETURN(nn::TensorFile file, nn::ParseSafetensors(trained.safetensors));
  ASSIGN_OR_RETURN(const auto model, engine->Load(recipe.architecture, file, Precision::kFloat32));
  ASSIGN_OR_RETURN(const double score, Validate(*model, recipe, set.validation()));
  if (recipe.architecture.symmetry == Symmetry::kReflection) {
    ASSIGN_OR_RETURN(record.calibration, Calibrate(*model, recipe, set.validation()));
  }
  record.notes["validation_score"] = absl::StrCat(score);
  record.notes["precision"] = trained.precision == Precision::kFloat32 ? "float32" : "bfloat16";
  file.metadata = MetadataOf(record);
  RETURN_IF_ERROR(FinishRun(request.output.path, file));
  return TrainingOutcome{record, trained.history};
}

}  // namespace symbench
