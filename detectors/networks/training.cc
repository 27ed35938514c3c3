#include "detectors/networks/training.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/status_macros.h"
#include "detectors/networks/backbones.h"
#include "detectors/networks/engine.h"
#include "detectors/networks/inference.h"
#include "detectors/networks/shipped.h"
#include "learning/generated_data.h"
#include "learning/training_set.h"
#include "learning/validation.h"

namespace symbench::detectors::networks {
namespace {

// Room for the features of every shipped recipe in float32. Views beyond it are computed again.
constexpr size_t kTrainingFeatureBytes = 8'000'000'000;

struct ValidationMaps {
  std::vector<Prediction> predictions{};
  std::vector<Truth> truths{};
};

absl::StatusOr<ValidationMaps> PredictValidation(const Model& model, const NetworkRun& run,
                                                 const learning::Split& split) {
  ValidationMaps maps;
  for (const int index : split.validation) {
    ASSIGN_OR_RETURN(const datasets::Sample sample, run.dataset->Load(index));
    ASSIGN_OR_RETURN(const cv::Mat pixels, sample.image.Pixels());
    ASSIGN_OR_RETURN(const cv::Mat1f map, PredictMap(model, run.recipe, pixels));
    maps.predictions.push_back(run.recipe.architecture.symmetry == Symmetry::kReflection
                                   ? Prediction{.map = map}
                                   : Prediction{.centre_map = map});
    maps.truths.push_back(sample.truth);
  }
  return maps;
}

absl::StatusOr<double> ScoreValidation(const learning::Recipe& recipe, const ValidationMaps& maps) {
  return recipe.validation == learning::Validation::kWf1
             ? learning::ValidationWf1(maps.predictions, maps.truths, recipe.band_px)
             : learning::ValidationDilationF1(maps.predictions, maps.truths,
                                              recipe.architecture.symmetry);
}

absl::StatusOr<learning::TrainedWeights> OptimiseNetwork(const NetworkRun& run,
                                                         const learning::Split& split,
                                                         const learning::Resumption& resumption) {
  const auto file_of = [](const std::optional<learning::Weights>& weights) {
    return weights ? std::optional(weights->file) : std::nullopt;
  };
  const auto validate = [&](const Model& model) -> absl::StatusOr<double> {
    ASSIGN_OR_RETURN(const ValidationMaps maps, PredictValidation(model, run, split));
    return ScoreValidation(run.recipe, maps);
  };
  learning::TrainingSet set(run.recipe, run.dataset, split.training);
  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  return engine->Train({.recipe = run.recipe,
                        .compute = run.compute,
                        .resumption = resumption,
                        .start = file_of(run.start),
                        .backbone = file_of(run.backbone),
                        .frozen = run.frozen,
                        .batch = [&](int step) { return set.Batch(step); },
                        .validate = validate});
}

absl::StatusOr<learning::FinalValidation> ValidateNetwork(const NetworkRun& run,
                                                          const learning::Split& split,
                                                          const nn::TensorFile& weights) {
  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  ASSIGN_OR_RETURN(const auto model,
                   engine->Load(run.recipe.architecture, weights, {}, run.frozen));
  ASSIGN_OR_RETURN(const ValidationMaps maps, PredictValidation(*model, run, split));
  learning::FinalValidation validation = {.metadata = learning::RecipeMetadata(run.recipe)};
  ASSIGN_OR_RETURN(validation.scores["score"], ScoreValidation(run.recipe, maps));
  if (run.recipe.architecture.symmetry == Symmetry::kReflection) {
    ASSIGN_OR_RETURN(validation.calibration, learning::Calibrate(maps.predictions, maps.truths));
  }
  return validation;
}

absl::StatusOr<learning::Recipe> RequestedRecipe(const learning::TrainingRequest& request) {
  Settings changes = request.changes;
  if (changes.contains("steps")) changes.emplace("epochs", "0");
  if (!request.start.empty()) changes["backbone"] = "";
  ASSIGN_OR_RETURN(learning::Recipe recipe, FindRecipe(request.recipe, changes));
  if (!request.dataset.empty()) recipe.dataset = request.dataset;
  return recipe;
}

}  // namespace

absl::StatusOr<learning::TrainingTask> MakeTask(NetworkRun run) {
  learning::Recipe& recipe = run.recipe;
  RETURN_IF_ERROR(learning::CheckLabelled(run.dataset->info(), recipe.architecture.symmetry));
  ASSIGN_OR_RETURN(const learning::Split split, learning::SplitForTraining(*run.dataset, run.fold));
  if (recipe.epochs > 0) {
    recipe.schedule.steps =
        recipe.epochs * std::max(1, static_cast<int>(split.training.size()) / recipe.batch);
  }
  const std::optional<learning::Weights>& origin = run.start ? run.start : run.backbone;
  learning::TrainingTask task = {.fold = run.fold,
                                 .split = split,
                                 .schedule = recipe.schedule,
                                 .recipe_text = learning::RecipeText(recipe),
                                 .inputs_digest = origin ? origin->hash : ""};
  task.inherited.notes["start_sha256"] = task.inputs_digest;
  if (run.start && run.start->record) {
    task.inherited.seen = run.start->record->seen;
    task.inherited.signatures = run.start->record->signatures;
  }
  task.optimise = std::bind_front(OptimiseNetwork, run, split);
  task.validate = std::bind_front(ValidateNetwork, std::move(run), split);
  return task;
}

absl::StatusOr<std::vector<learning::TrainingTask>> PlanTraining(
    const learning::TrainingRequest& request) {
  NetworkRun run = {.compute = request.compute};
  ASSIGN_OR_RETURN(run.recipe, RequestedRecipe(request));
  ASSIGN_OR_RETURN(run.dataset, learning::GenerateTrainingData(run.recipe, request.data_folder));
  if (run.dataset == nullptr) {
    ASSIGN_OR_RETURN(run.dataset, request.open_dataset(run.recipe.dataset));
    run.recipe.dataset = run.dataset->info().name;  // The weights record no path.
  }
  const std::string& start = request.start.empty() ? run.recipe.start : request.start;
  if (start.empty() && !run.recipe.backbone.empty()) {
    ASSIGN_OR_RETURN(run.backbone, learning::FindBackbone(run.recipe.backbone));
  }
  ASSIGN_OR_RETURN(run.frozen,
                   LoadBackbone(run.recipe.architecture.frozen, request.compute,
                                run.recipe.fixed_views > 0 ? kTrainingFeatureBytes : 0));
  std::vector<learning::TrainingTask> tasks(request.folds.size());
  RETURN_IF_ERROR(request.for_each(static_cast<int>(tasks.size()), [&](int i) -> absl::Status {
    NetworkRun of_fold = run;
    of_fold.fold = request.folds[i];
    if (!start.empty()) {
      ASSIGN_OR_RETURN(of_fold.start, FindStart(start, of_fold.fold));
    }
    ASSIGN_OR_RETURN(tasks[i], MakeTask(std::move(of_fold)));
    return absl::OkStatus();
  }));
  return tasks;
}

}  // namespace symbench::detectors::networks
