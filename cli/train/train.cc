#include "cli/train/train.h"

#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/train/loss_curve.h"
#include "cli/train/mirror_match.h"
#include "cli/train/train_flags.h"
#include "core/parallel.h"
#include "core/status_macros.h"
#include "detectors/mirror_match/design.h"
#include "detectors/neural/shipped.h"
#include "detectors/neural/trainer.h"
#include "detectors/neural/training_data.h"
#include "runner/catalogue.h"

namespace symbench {
namespace {

absl::StatusOr<Recipe> RecipeOf(const TrainFlags& flags) {
  ASSIGN_OR_RETURN(Settings changes, ChangesOf(flags));
  if (changes.contains("steps")) changes.emplace("epochs", "0");
  if (!flags.start.empty()) changes["backbone"] = "";
  ASSIGN_OR_RETURN(Recipe recipe, FindRecipe(flags.recipe, changes));
  if (!flags.dataset.empty()) recipe.dataset = flags.dataset;
  return recipe;
}

absl::Status TrainFold(const TrainFlags& flags, TrainingRequest request) {
  request.output = OutputOf(flags, request.fold);
  const std::string& start = flags.start.empty() ? request.recipe.start : flags.start;
  if (!start.empty()) {
    ASSIGN_OR_RETURN(request.start, FindStart(start, request.fold));
  } else if (!request.recipe.backbone.empty()) {
    ASSIGN_OR_RETURN(request.backbone, FindBackbone(request.recipe.backbone));
  }
  ASSIGN_OR_RETURN(TrainingOutcome outcome, TrainWeights(request));
  const bool fresh = !outcome.history.losses.empty();
  Settings& notes = outcome.record.notes;
  std::cout << absl::StrCat(fresh ? "Wrote " : "Already trained: ", request.output.path.string(),
                            "; validation score ", notes["validation_score"], " on ",
                            notes["validation_images"], " images\n");
  if (!fresh) return absl::OkStatus();
  return WriteLossCurve(outcome.history, outcome.record.recipe.schedule, request.output.path);
}

absl::Status Train(const TrainFlags& flags, const Shared& shared) {
  if (mirror_match::IsDesignName(flags.recipe)) return TrainMirrorMatch(flags, shared);
  TrainingRequest request = {.device = flags.device, .threads = flags.threads};
  ASSIGN_OR_RETURN(request.recipe, RecipeOf(flags));
  ASSIGN_OR_RETURN(request.precision, ParsePrecision(flags.precision));
  ASSIGN_OR_RETURN(request.dataset, GenerateTrainingData(request.recipe, shared.data_folder));
  if (request.dataset == nullptr) {
    ASSIGN_OR_RETURN(request.dataset, OpenDataset(request.recipe.dataset, shared.data_folder));
    request.recipe.dataset = request.dataset->info().name;  // The weights record no path.
  }
  const std::vector<std::optional<int>> folds = FoldsOf(flags);
  const int jobs = flags.device == "cpu" && flags.threads == 1 ? shared.work.jobs : 1;
  return ParallelFor(static_cast<int>(folds.size()), jobs, [&](int i) {
    TrainingRequest own = request;
    own.fold = folds[i];
    return TrainFold(flags, std::move(own));
  });
}

}  // namespace

Action DeclareTrain(CLI::App& command) {
  auto flags = std::make_shared<TrainFlags>();
  command
      .add_option("recipe", flags->recipe,
                  "A *.recipe file, or one of: mirror_match, mirror_match_fast, " +
                      absl::StrJoin(RecipeNames(), ", "))
      ->required();
  command.add_option("--out", flags->out, "The folder for weights, checkpoints and loss curves")
      ->required();
  command.add_option("--dataset", flags->dataset, "A name or a folder, in place of the recipe's");
  command
      .add_option("--fold", flags->folds,
                  "The fold to hold out, with one run for each; 0 by default")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"0", "1", "2", "3", "4", "all", "none"}));
  command.add_option("--set", flags->settings, "NAME=VALUE, to change the recipe")
      ->allow_extra_args(false);
  command.add_option("--start", flags->start, "Weights to go on from, in place of the recipe's");
  command.add_option("--device", flags->device, "cpu by default")
      ->check(CLI::IsMember({"cpu", "cuda"}));
  command.add_option("--precision", flags->precision,
                     "float32, bfloat16, or by default fastest: bfloat16 where it is native");
  command
      .add_option("--threads", flags->threads,
                  "For one run, 1 by default; --jobs runs folds side by side")
      ->check(CLI::Range(1, 1024));
  return [flags](const Shared& shared) { return Train(*flags, shared); };
}

}  // namespace symbench
