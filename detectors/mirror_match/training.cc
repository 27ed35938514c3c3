#include "detectors/mirror_match/training.h"

#include <array>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/backbone.h"
#include "detectors/mirror_match/validation.h"
#include "detectors/mirror_match/weights.h"
#include "platform/hub.h"

namespace symbench::detectors::mirror_match {
namespace {

// The samples that a fold may train on, by origin.
using Pools = std::array<std::vector<const TrainingSample*>, kOrigins>;

Pools PoolsOf(const TrainingSet& training_set, const learning::Split& split) {
  Pools pools;
  const auto add = [&](const TrainingSample& sample) {
    pools[static_cast<int>(sample.origin)].push_back(&sample);
  };
  for (const int index : split.training) {
    add(training_set.images.at(index).as_labelled);
    for (const TrainingSample& copy : training_set.images.at(index).copies) add(copy);
  }
  for (size_t i = 0; i < training_set.scenes.size(); ++i) {
    if (i % kScenesPerValidation != 0) add(training_set.scenes[i]);
  }
  return pools;
}

// It depends only on the recipe and the step.
std::vector<Example> Batch(const Pools& pools, const Recipe& recipe, int step) {
  const std::array<double, kOrigins> shares = {0, recipe.rotated_share, recipe.cropped_share,
                                               recipe.scene_share};
  std::vector<Example> examples(recipe.batch);
  for (int i = 0; i < recipe.batch; ++i) {
    Random random(recipe.schedule.seed, "example", int64_t{step} * recipe.batch + i);
    int origin = kOrigins - 1;
    for (double left = random.Uniform(); origin > 0 && left >= shares[origin];)
      left -= shares[origin--];
    const std::vector<const TrainingSample*>& pool = pools[pools[origin].empty() ? 0 : origin];
    examples[i] =
        DrawExample(*pool[random.Integer(0, static_cast<int>(pool.size()) - 1)], recipe, random);
  }
  return examples;
}

cv::Mat1f TokenSample(const std::vector<const TrainingSample*>& samples) {
  constexpr int kStride = 13;
  cv::Mat rows;
  for (const TrainingSample* sample : samples) {
    const cv::Mat& tokens = sample->tokens;
    for (int i = 0; i < tokens.size().area(); i += kStride)
      rows.push_back(tokens.reshape(1, tokens.size().area()).row(i));
  }
  return rows;
}

absl::StatusOr<learning::TrainedWeights> OptimiseHead(const Recipe& recipe,
                                                      const learning::Split& split,
                                                      const TrainingSet& training_set,
                                                      Device device,
                                                      const learning::Resumption& resumption) {
  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  const Pools pools = PoolsOf(training_set, split);
  return engine->Train({.recipe = recipe,
                        .device = device,
                        .resumption = resumption,
                        .token_sample = TokenSample(pools[0]),
                        .batch = [&](int step) { return Batch(pools, recipe, step); },
                        .validate =
                            [&](const Head& head) {
                              return QuickWf1(head, recipe, training_set, split.validation);
                            }});
}

absl::StatusOr<learning::FinalValidation> ValidateHead(const Recipe& recipe,
                                                       const learning::Split& split,
                                                       const TrainingSet& training_set,
                                                       const nn::TensorFile& weights) {
  ASSIGN_OR_RETURN(const Engine* engine, LoadEngine());
  ASSIGN_OR_RETURN(const auto head, engine->LoadHead(recipe, weights, Device::kCpu));
  ASSIGN_OR_RETURN(const Validation validation,
                   Validate(*head, recipe, training_set, split.validation));
  return learning::FinalValidation{validation.calibration, validation.scores,
                                   MetadataOf(recipe, validation.confidence)};
}

// All but the images to prepare.
absl::StatusOr<TrainingSetRequest> RequestedData(const learning::TrainingRequest& request) {
  if (!request.start.empty() || request.compute.threads != 1 ||
      request.compute.precision == learning::Precision::kBfloat16) {
    return absl::InvalidArgumentError(request.recipe +
                                      " trains from nothing, in float32, one thread a fold: leave "
                                      "out --start, --precision and --threads");
  }
  TrainingSetRequest data = {.token_folder = request.out / "tokens",
                             .for_each = request.for_each,
                             .device = request.compute.device};
  ASSIGN_OR_RETURN(data.recipe, FindRecipe(request.recipe, request.changes));
  ASSIGN_OR_RETURN(data.dataset,
                   request.open_dataset(request.dataset.empty() ? "pix2per" : request.dataset));
  RETURN_IF_ERROR(learning::CheckLabelled(data.dataset->info(), Symmetry::kReflection));
  if (data.recipe.blocks > 0) RETURN_IF_ERROR(platform::FetchHubModel(kBackbone).status());
  if (std::error_code ignored;
      std::filesystem::is_directory(request.data_folder / "photos", ignored)) {
    data.photos = request.data_folder / "photos";
  } else {
    request.notify("the data folder has no photos/, so generated scenes are painted");
  }
  return data;
}

}  // namespace

learning::TrainingTask MakeTask(const Recipe& recipe, std::optional<int> fold,
                                const learning::Split& split,
                                const std::shared_ptr<const TrainingSet>& training_set,
                                Device device) {
  return {.fold = fold,
          .split = split,
          .schedule = recipe.schedule,
          .recipe_text = RecipeText(recipe),
          .inputs_digest = training_set->scene_digest,
          .optimise =
              [=](const learning::Resumption& resumption) {
                return OptimiseHead(recipe, split, *training_set, device, resumption);
              },
          .validate =
              [=](const nn::TensorFile& weights) {
                return ValidateHead(recipe, split, *training_set, weights);
              }};
}

absl::StatusOr<std::vector<learning::TrainingTask>> PlanTraining(
    const learning::TrainingRequest& request) {
  ASSIGN_OR_RETURN(TrainingSetRequest data, RequestedData(request));
  std::vector<learning::Split> splits;
  for (const std::optional<int> fold : request.folds) {
    ASSIGN_OR_RETURN(learning::Split split,
                     learning::SplitForTraining(*data.dataset, fold, data.recipe.validate_every));
    data.training.insert(split.training.begin(), split.training.end());
    data.validation.insert(split.validation.begin(), split.validation.end());
    splits.push_back(std::move(split));
  }
  ASSIGN_OR_RETURN(TrainingSet prepared, PrepareTrainingSet(data));
  const auto shared = std::make_shared<const TrainingSet>(std::move(prepared));
  std::vector<learning::TrainingTask> tasks(splits.size());
  for (size_t i = 0; i < tasks.size(); ++i)
    tasks[i] = MakeTask(data.recipe, request.folds[i], splits[i], shared, request.compute.device);
  return tasks;
}

}  // namespace symbench::detectors::mirror_match
