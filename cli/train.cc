// symbench train

#include <unistd.h>
#include <iostream>
#include <memory>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "api/default_detector.h"
#include "cli/command.h"
#include "core/parallel.h"
#include "core/statistics.h"
#include "core/status_macros.h"
#include "detectors/training.h"
#include "learning/weights.h"
#include "reports/loss_curve.h"

namespace symbench::cli {
namespace {

struct TrainFlags {
  learning::TrainingRequest request{};
  std::string out{};
  std::vector<std::string> folds = {"0"};
  std::vector<std::string> settings{};
  std::string precision = "fastest";
};

// A line for each validation, and between them a counter on a terminal.
auto ProgressLines(const std::string& name) {
  return [name, shown = size_t{0}](const learning::History& history, int steps) mutable {
    const bool validated = std::exchange(shown, history.scores.size()) != history.scores.size();
    const size_t done = history.losses.size();
    const bool terminal = isatty(STDERR_FILENO) != 0;
    if (done > 0 && (validated || terminal)) {
      std::cerr << absl::StrFormat(
          "%s%s: step %d of %d, loss %.4f%s", terminal ? "\33[K" : "", name, done, steps,
          Mean(std::span(history.losses).last(std::min<size_t>(done, 50))),
          validated ? absl::StrFormat(", validation %.3f\n", history.scores.back()) : "\r");
    }
    return absl::OkStatus();
  };
}

// The folds to hold out, one run each.
std::vector<std::optional<int>> FoldsOf(const TrainFlags& flags) {
  std::set<std::optional<int>> folds;
  for (const std::string& word : flags.folds) {
    for (int fold = 0; fold < datasets::kFolds; ++fold) {
      if (word == "all" || word == absl::StrCat(fold)) folds.insert(fold);
    }
    if (word == "none") folds.insert(std::nullopt);
  }
  return {folds.begin(), folds.end()};
}

absl::StatusOr<learning::TrainingRequest> RequestOf(const TrainFlags& flags, const Shared& shared) {
  learning::TrainingRequest request = flags.request;
  ASSIGN_OR_RETURN(request.changes, ParseSettings(flags.settings));
  RETURN_IF_ERROR(ReadFields(
      {setting::Choice("precision", request.compute.precision, learning::PrecisionNames())},
      {{"precision", flags.precision}}));
  request.compute.device = shared.work.device;
  request.folds = FoldsOf(flags);
  request.data_folder = shared.data_folder;
  request.out = flags.out;
  request.open_dataset = [&](const std::string& name) { return api::OpenDataset(name, shared); };
  request.for_each = [&](int count, const std::function<absl::Status(int)>& body) {
    return runner::ForEachItem("preparing", count, shared.work, body);
  };
  request.notify = shared.notify;
  return request;
}

std::filesystem::path WeightsPath(const learning::TrainingRequest& request,
                                  const learning::TrainingTask& task) {
  return request.out / learning::WeightsFileName(
                           std::filesystem::path(request.recipe).stem().string(), task.fold);
}

absl::Status TrainFold(const learning::TrainingRequest& request,
                       const learning::TrainingTask& task) {
  const std::filesystem::path path = WeightsPath(request, task);
  ASSIGN_OR_RETURN(const learning::TrainingOutcome outcome,
                   learning::Train(task, {.path = path, .progress = ProgressLines(path.stem())}));
  const bool fresh = !outcome.history.losses.empty();
  std::string line =
      absl::StrCat(fresh ? "Wrote " : "Already trained: ", path.string(), "; validation:");
  for (const auto& [note, value] : outcome.lineage.notes) {
    std::string_view name = note;
    if (absl::ConsumePrefix(&name, "validation_")) absl::StrAppend(&line, " ", name, "=", value);
  }
  std::cout << line + "\n" << std::flush;
  return fresh ? reports::WriteLossCurve(outcome.history, task.schedule, path) : absl::OkStatus();
}

absl::Status TrainFolds(const TrainFlags& flags, const Shared& shared) {
  ASSIGN_OR_RETURN(const learning::TrainingRequest request, RequestOf(flags, shared));
  api::FetchBackbone(request.recipe, shared);
  ASSIGN_OR_RETURN(const std::vector<learning::TrainingTask> tasks,
                   detectors::PlanAnyTraining(request));
  for (const learning::TrainingTask& task : tasks) {
    // A finished run writes nothing.
    if (const auto path = WeightsPath(request, task); !std::filesystem::exists(path))
      RETURN_IF_ERROR(reports::CheckLossCurveFiles(path));
  }
  const bool one_core_each = request.compute.device == Device::kCpu && request.compute.threads == 1;
  return ParallelFor(static_cast<int>(tasks.size()), one_core_each ? shared.work.jobs : 1,
                     [&](int i) { return TrainFold(request, tasks[i]); });
}

}  // namespace

Action DeclareTrain(CLI::App& command) {
  auto flags = std::make_shared<TrainFlags>();
  command
      .add_option("recipe", flags->request.recipe,
                  "A *.recipe file, or one of: " + absl::StrJoin(detectors::AllRecipeNames(), ", "))
      ->required();
  command.add_option("--out", flags->out, "The folder for weights, checkpoints and loss curves")
      ->required();
  command.add_option("--dataset", flags->request.dataset,
                     "A name or a folder, in place of the recipe's");
  command
      .add_option("--fold", flags->folds,
                  "The fold to hold out, with one run for each; 0 by default")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"0", "1", "2", "3", "4", "all", "none"}));
  command.add_option("--set", flags->settings, "NAME=VALUE, to change the recipe")
      ->allow_extra_args(false);
  command.add_option("--start", flags->request.start,
                     "Weights to go on from, in place of the recipe's");

  command.add_option("--precision", flags->precision,
                     "float32, bfloat16, or by default fastest: bfloat16 where it is native");
  command
      .add_option("--threads", flags->request.compute.threads,
                  "For one run, 1 by default; --jobs runs folds side by side")
      ->check(CLI::Range(1, 1024));
  return [flags](const Shared& shared) { return TrainFolds(*flags, shared); };
}

}  // namespace symbench::cli
