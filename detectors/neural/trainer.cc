#include "detectors/neural/trainer.h"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/neural/inference.h"
#include "detectors/neural/load_engine.h"
#include "detectors/neural/training_set.h"
#include "io/file.h"
#include "io/hash.h"
#include "metrics/calibrated_wf1.h"
#include "metrics/heatmap/heatmap_f1.h"
#include "metrics/wf1.h"
#include "nn/safetensors.h"

namespace symbench {
namespace {

// The metadata entry that names all that a run depends on.
constexpr const char* kRun = "run";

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

// The file at `path` if there is one, which must then come from this run.
absl::StatusOr<std::optional<Weights>> ReadEarlier(const std::filesystem::path& path,
                                                   const std::string& run) {
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return std::nullopt;
  ASSIGN_OR_RETURN(Weights earlier, ReadWeights(path));
  if (earlier.file.metadata[kRun] == run) return earlier;
  return absl::AlreadyExistsError(
      absl::StrCat(path.string(), " comes from another recipe, other data or another start. ",
                   "Remove it, or choose another folder"));
}

// All that is known of a run before its first step.
TrainingRecord BeginRecord(const TrainingRequest& request, const TrainingSet& set) {
  TrainingRecord record = {.recipe = request.recipe, .fold = request.fold};
  Recipe& recipe = record.recipe;
  if (recipe.epochs > 0)
    recipe.schedule.steps = recipe.epochs * std::max(1, set.size() / recipe.batch);
  if (request.start && request.start->record) record.seen = request.start->record->seen;
  for (const std::string& hash : set.hashes()) record.seen.insert(ShortHash(hash));
  const std::optional<Weights>& origin = request.start ? request.start : request.backbone;
  const std::string origin_hash = origin ? origin->hash : "";
  record.notes = {{kRun, Sha256Of({RecipeText(recipe), set.digest(), origin_hash})},
                  {"start_sha256", origin_hash},
                  {"training_images", absl::StrCat(set.size())},
                  {"validation_images", absl::StrCat(set.validation().size())}};
  return record;
}

absl::StatusOr<TrainedWeights> RunSteps(const Engine& engine, const TrainingRequest& request,
                                        const TrainingRecord& record, TrainingSet& set) {
  using Clock = std::chrono::steady_clock;
  const std::string& run = record.notes.at(kRun);
  const std::filesystem::path path = CheckpointPath(request.path);
  ASSIGN_OR_RETURN(const std::optional<Weights> checkpoint, ReadEarlier(path, run));
  const auto file_of = [](const std::optional<Weights>& weights) {
    return weights ? std::optional(weights->file) : std::nullopt;
  };
  std::optional<Clock::time_point> saved;
  const auto observe = [&](const nn::History& history, const auto& serialise) -> absl::Status {
    const std::chrono::duration<double> period(request.checkpoint_every_s);
    if (!saved || Clock::now() - *saved >= period) {
      RETURN_IF_ERROR(WriteFile(path, serialise({{kRun, run}})));
      saved = Clock::now();
    }
    return request.progress ? request.progress(history, record.recipe.schedule.steps)
                            : absl::OkStatus();
  };
  absl::StatusOr<TrainedWeights> trained = engine.Train({
      .recipe = record.recipe,
      .device = request.device,
      .threads = request.threads,
      .precision = request.precision,
      .checkpoint = file_of(checkpoint),
      .start = file_of(request.start),
      .backbone = file_of(request.backbone),
      .batch = [&](int step) { return set.Batch(step); },
      .validate =
          [&](const Model& model) { return Validate(model, record.recipe, set.validation()); },
      .observe = observe,
  });
  if (trained.ok()) return trained;
  const std::string kept =
      saved || checkpoint ? ". The last good state is in " + path.string() : "";
  return absl::Status(trained.status().code(),
                      absl::StrCat("training stopped: ", trained.status().message(), kept));
}

}  // namespace

std::filesystem::path CheckpointPath(const std::filesystem::path& weights) {
  return std::filesystem::path(weights).replace_extension(".checkpoint");
}

absl::StatusOr<TrainingOutcome> TrainWeights(const TrainingRequest& request) {
  ASSIGN_OR_RETURN(TrainingSet set,
                   TrainingSet::Make(request.recipe, request.dataset, request.fold));
  TrainingRecord record = BeginRecord(request, set);
  ASSIGN_OR_RETURN(const auto finished, ReadEarlier(request.path, record.notes.at(kRun)));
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
  RETURN_IF_ERROR(WriteFile(request.path, nn::SerialiseSafetensors(file)));
  std::error_code ignored;
  std::filesystem::remove(CheckpointPath(request.path), ignored);
  return TrainingOutcome{record, trained.history};
}

}  // namespace symbench
